// From samples of a time to one figure that can be trusted.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace warpup {

struct Timing {
  double median = 0;  // seconds
  double spread = 0;  // half the distance between the quartiles, as a share of the median
  size_t samples = 0;
};

Timing summarize(std::vector<double> seconds);

// One figure for several rounds of samples: the median round. Its spread is the larger of the
// spread between the rounds and the usual one within them.
Timing combine(const std::vector<Timing>& rounds);

// Calls `sample` at least `fewest` and at most 101 times, stopping once it has used up the budget.
Timing sample_within(double budget_seconds, const std::function<double()>& sample,
                     size_t fewest = 3);

// The same, after a warm-up of a tenth of the budget. A slow run has little to gain from one, and
// there the first counts as a sample.
Timing sample_warmed_up(double budget_seconds, const std::function<double()>& sample);

// Whether moving this many bytes in this time is beyond the memory, allowing that as many as fit
// in the cache need not have reached it.
bool is_impossible(double bytes, double seconds, double peak_bytes_per_second, double cache_bytes);

double seconds_now();

}  // namespace warpup
