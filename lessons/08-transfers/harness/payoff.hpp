// Where a round trip's time goes, and how much work it takes to make the trip worthwhile.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/core/results.hpp"

namespace warpup {

// Puts a CPU row and a GPU row that do this much more work on each element into a table of their
// own, for the two functions below.
std::vector<Row> with_extra_work(int multiply_adds, Row on_cpu, Row on_gpu);

// From speed-ups at rising amounts of work, the work from which on they stay above 1. Between two
// amounts, it is estimated.
std::optional<double> break_even(const std::vector<std::pair<double, double>>& speedups);

void print_payoff(const Results& results);

// A bar for each kind of memory, from the rows "upload-KIND", "kernel" and "download-KIND".
void print_round_trips(const Results& results);

}  // namespace warpup
