#include "common/results.hpp"

namespace warpup {

const Measurement* Results::baseline_for(const Measurement& measured) const {
  const Measurement* best = nullptr;
  for (const Measurement& other : measurements) {
    const Row& row = *other.row;
    if (!other.timing || row.is_demonstration() || row.table != measured.row->table ||
        other.type != measured.type || other.asked_n != measured.asked_n)
      continue;
    if (row.is_baseline) return &other;
    if (row.place == Place::cpu &&
        (best == nullptr || other.bytes_per_second() > best->bytes_per_second()))
      best = &other;
  }
  return best;
}

std::optional<double> Results::speedup(const Measurement& measured) const {
  const Measurement* baseline = baseline_for(measured);
  if (!measured.timing || baseline == nullptr) return std::nullopt;
  return measured.bytes_per_second() / baseline->bytes_per_second();
}

std::optional<double> Results::share_of_peak(const Measurement& measured) const {
  if (!measured.timing || measured.row->place != Place::gpu || !gpu ||
      gpu->peak_bytes_per_second <= 0)
    return std::nullopt;
  return measured.bytes_per_second() / gpu->peak_bytes_per_second;
}

bool Results::is_impossible(const Measurement& measured) const {
  if (!measured.timing || measured.row->place != Place::gpu || !gpu) return false;
  return warpup::is_impossible(measured.bytes(), measured.timing->median,
                               gpu->peak_bytes_per_second, static_cast<double>(gpu->cache_bytes));
}

}  // namespace warpup
