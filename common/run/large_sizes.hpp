// Some mistakes show only on millions of elements: a count of blocks that is rounded in a float, a
// grid that is too large or is capped, an array on the stack. So once everything else has passed,
// the emulator runs the student's code at large sizes, checking its bounds and its results.
#pragma once

#include <cstdint>
#include <vector>

#include "common/core/lesson.hpp"
#include "common/core/results.hpp"

namespace warpup {

// kLargeSize, and a size like it that is at least the lesson's default, with a GPU or without.
std::vector<uint64_t> large_sizes(const Lesson& lesson);

// The cases that a row is checked on for one of those sizes. Most rows have none.
std::vector<Case> large_cases(const Row& row, uint64_t n, uint64_t seed);

// Does nothing unless all the checks have passed. Otherwise it adds to their summaries, and
// replaces those whose rows fail at a large size.
void check_large_sizes(const Lesson& lesson, const Options& options, std::vector<Check>& checks);

}  // namespace warpup
