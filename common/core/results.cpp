#include "common/core/results.hpp"

namespace warpup {

const Measurement* Results::baseline_for(const Measurement& measured) const {
  const Measurement* best = nullptr;
  for (const Measurement& other : measurements) {
    const Row& row = *other.row;
    if (!other.timing || row.is_demonstration() || row.table != measured.row->table ||
        other.type != measured.type || other.asked_n != measured.asked_n)
      continue;
    if (row.is_base_of_speedups) return &other;
    if (row.place == Place::cpu && (best == nullptr || other.speed() > best->speed()))
      best = &other;
  }
  return best;
}

const Measurement* Results::timed(const std::string& id) const {
  const Measurement* found = nullptr;
  for (const Measurement& other : measurements) {
    if (other.timing && other.row->id == id && (found == nullptr || other.asked_n > found->asked_n))
      found = &other;
  }
  return found;
}

Picture Results::picture() const {
  Picture found;
  const auto consider = [&](const Row* row, const std::vector<float>& values) {
    if (!values.empty() && (found.row == nullptr || (row->is_yours() && !found.row->is_yours())))
      found = {row, &values};
  };
  for (const Measurement& measurement : measurements)
    consider(measurement.row, measurement.outcome.picture);
  for (const Check& check : checks) {
    if (check.is_verified) consider(check.row, check.picture);
  }
  return found;
}

std::optional<double> Results::speedup(const Measurement& measured) const {
  const Measurement* baseline = baseline_for(measured);
  if (!measured.timing || baseline == nullptr) return std::nullopt;
  return measured.speed() / baseline->speed();
}

std::optional<double> Results::share_of_peak(const Measurement& measured) const {
  if (!measured.timing || measured.row->place != Place::gpu || !measured.row->timing.has_peak ||
      !gpu || gpu->peak_bytes_per_second <= 0)
    return std::nullopt;
  return measured.bytes_per_second() / gpu->peak_bytes_per_second;
}

std::optional<double> Results::share_of_peak_flops(const Measurement& measured) const {
  if (!share_of_peak(measured) || !gpu || measured.type != "float" ||
      measured.flops_per_second() == 0)
    return std::nullopt;
  return measured.flops_per_second() / gpu->peak_flops_per_second;
}

bool Results::is_impossible(const Measurement& measured) const {
  if (!gpu || !measured.timing || !share_of_peak(measured)) return false;
  return warpup::is_impossible(measured.inputs().bytes, measured.timing->median,
                               gpu->peak_bytes_per_second, static_cast<double>(gpu->cache_bytes));
}

}  // namespace warpup
