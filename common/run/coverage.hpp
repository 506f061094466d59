// How the checks of one run compare with those of a run with no flags. The student's progress
// depends on it: a pass at --n 10 says little about code that fails at the lesson's own size.
#pragma once

#include <cstdint>
#include <string>

#include "common/core/results.hpp"
#include "common/run/options.hpp"

namespace warpup {

// `usual_n` is the size of a run with no flags, on a machine with enough memory.
Coverage coverage_of(const Options& options, const Results& results, uint64_t usual_n);

// Writes a line to WARPUP_VERDICT_FILE, for tools/loop to record. It has the verdict; then
// "reduced" or "varied" unless the coverage is the usual one; then "gpu" if the student's code ran
// on a GPU. An exit code of 0 would not be enough to record a pass, because --help has that too.
void leave_verdict(const Results& results);

}  // namespace warpup
