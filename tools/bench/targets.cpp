#include "tools/bench/targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <set>

#include "common/view/screen.hpp"
#include "support/text.hpp"
#include "tools/report/comparisons.hpp"

namespace warpup::bench {
namespace {

using report::Ratios;
using report::Run;
using report::Target;
using report::Timed;

std::string fixed(double value, int decimals) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

// Rounded down, so that a miss never reads as the target.
std::string as_times(double ratio) { return fixed(std::floor(ratio * 1e3 + 1e-6) / 1e3, 3) + "×"; }
std::string as_share(double share) { return fixed(std::floor(share * 1e3 + 1e-6) / 10, 1) + "%"; }

// A part of the sweep would give another mean, so every size of the range must be there.
std::optional<Score> score_of_sweep(const Target& target, double mean, const Run& run) {
  const auto is_in_range = [&](uint64_t n) { return n >= target.from && n <= target.to; };
  std::set<uint64_t> missing = {target.from, target.to};
  for (const Timed& row : run.rows) {
    if (row.table == target.ratio.row.table && is_in_range(row.asked_n))
      missing.insert(row.asked_n);
  }
  Ratios ratios;
  for (const auto& ratio : ratios_of(run, target.ratio.row, target.ratio.over, target.ratio.type)) {
    if (is_in_range(ratio.row->n)) ratios.push_back(ratio);
    missing.erase(ratio.row->n);
  }
  if (!missing.empty() || ratios.empty()) return std::nullopt;
  const double reached = geometric_mean(ratios), least = lowest(ratios).value();
  return Score{target.name, target.against.empty() ? ratios[0].other->name : target.against,
               cat(as_times(reached), ", at worst ", as_times(least)),
               cat(fixed(mean, 2), "×, ", fixed(target.at_least, 2), "×"),
               reached >= mean && least >= target.at_least};
}

}  // namespace

std::optional<Score> score_of(const Target& target, const Run& run) {
  if (target.mean) return score_of_sweep(target, *target.mean, run);
  const auto find = [&](const report::RowId& id) {
    const Timed* row = find_row(rows_at(run, id.table, target.at, target.ratio.type), id);
    return row == nullptr || target.at.empty() || row->n == row->asked_n ? row : nullptr;
  };
  const Timed *row = find(target.ratio.row), *other = find(target.ratio.over);
  const bool is_of_peak = target.ratio.over.id == report::kPeak;
  if (row == nullptr || row->fits_in_cache || (is_of_peak ? !row->has_peak : other == nullptr))
    return std::nullopt;
  const double ratio = is_of_peak ? run.share_of_peak(*row) : speed_over(*row, *other);
  const double spread = is_of_peak ? row->spread : std::hypot(row->spread, other->spread);
  const bool is_share = target.at_least <= 1;
  Score score = {target.name, target.against, is_share ? as_share(ratio) : as_times(ratio),
                 is_share ? fixed(target.at_least * 100, 0) + "%" : fixed(target.at_least, 2) + "×",
                 ratio >= target.at_least};
  if (score.against.empty()) score.against = is_of_peak ? report::kPeak : other->name;
  if (spread >= 0.01)
    score.reached += " ± " + (is_share ? fixed(ratio * spread * 100, 0) : fixed(ratio * spread, 2));
  return score;
}

std::optional<Score> score_of(const std::vector<TimerCheck>& checks) {
  constexpr double kLargestGap = 0.03;
  if (checks.empty()) return std::nullopt;
  double gap = 0;
  for (const TimerCheck& check : checks)
    gap = std::max(gap, std::fabs(check.kit_seconds / check.profiler_seconds - 1));
  return Score{"the kit's timer", "Nsight Compute",
               cat("within ", fixed(std::ceil(gap * 1e3 - 1e-6) / 10, 1), "%"),
               fixed(kLargestGap * 100, 0) + "%", gap <= kLargestGap};
}

std::string table_of(const std::vector<Score>& scores) {
  using Line = std::array<std::string, 5>;
  std::vector<Line> lines = {{"what", "against", "reached", "target", "met"}, {}};
  for (const Score& score : scores)
    lines.push_back(
        {score.what, score.against, score.reached, score.target, score.is_met ? "yes" : "no"});
  std::array<size_t, 5> widths{};
  for (size_t column = 0; column < widths.size(); ++column) {
    for (const Line& line : lines)
      widths[column] = std::max(widths[column], width_of(line[column]));
    lines[1][column] = repeat("-", widths[column]);
  }
  std::string table;
  for (const Line& line : lines) {
    for (size_t column = 0; column < widths.size(); ++column)
      table += cat("| ", pad_right(line[column], widths[column]), " ");
    table += "|\n";
  }
  return table;
}

}  // namespace warpup::bench
