#include "common/run/statistics.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace warpup {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(position);
  const size_t above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (sorted[above] - sorted[below]) * (position - static_cast<double>(below));
}

}  // namespace

Timing summarize(std::vector<double> seconds) {
  if (seconds.empty()) return {};
  std::sort(seconds.begin(), seconds.end());
  const double median = quantile(seconds, 0.5);
  return {median, median > 0 ? (quantile(seconds, 0.75) - quantile(seconds, 0.25)) / 2 / median : 0,
          seconds.size()};
}

Timing combine(const std::vector<Timing>& rounds) {
  std::vector<double> medians, spreads;
  size_t samples = 0;
  for (const Timing& round : rounds) {
    medians.push_back(round.median);
    spreads.push_back(round.spread);
    samples += round.samples;
  }
  const Timing between = summarize(medians);
  return {between.median, std::max(between.spread, summarize(spreads).median), samples};
}

Timing sample_within(double budget_seconds, const std::function<double()>& sample, size_t fewest) {
  constexpr size_t kMost = 101;
  std::vector<double> seconds;
  double spent = 0;
  while (seconds.size() < fewest || (seconds.size() < kMost && spent < budget_seconds))
    spent += seconds.emplace_back(sample());
  return summarize(std::move(seconds));
}

Timing sample_warmed_up(double budget_seconds, const std::function<double()>& sample) {
  constexpr double kSlowSeconds = 0.1;
  const double warm_up = sample_within(budget_seconds / 10, sample, 1).median;
  bool counts = warm_up > kSlowSeconds;
  return sample_within(budget_seconds,
                       [&] { return std::exchange(counts, false) ? warm_up : sample(); });
}

bool is_impossible(double bytes, double seconds, double peak_bytes_per_second, double cache_bytes) {
  return peak_bytes_per_second > 0 && bytes - cache_bytes > seconds * peak_bytes_per_second;
}

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace warpup
