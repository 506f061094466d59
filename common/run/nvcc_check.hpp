// With no GPU, a lesson is built without nvcc. If one is installed all the same, it is asked about
// an answer that has passed on the emulator, so that a wrong answer waits no longer for its
// verdict.
#pragma once

#include <vector>

#include "common/core/results.hpp"
#include "common/run/options.hpp"

namespace warpup {

// Changes a check to wrong if nvcc rejects the exercise, or if a block needs too many registers.
void check_with_nvcc(const std::vector<Row>& rows, const Options& options,
                     std::vector<Check>& checks);

}  // namespace warpup
