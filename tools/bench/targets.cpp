#include "tools/bench/targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "common/view/screen.hpp"
#include "common/view/size.hpp"
#include "support/text.hpp"
#include "tools/report/comparisons.hpp"

namespace warpup::bench {
namespace {

using report::Ratios;
using report::Rows;
using report::Run;

constexpr size_t kSizesInASweep = 7;

std::string fixed(double value, int decimals) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

// Rounded down, so that a miss never reads as the target.
std::string as_times(double ratio) { return fixed(std::floor(ratio * 1e3 + 1e-6) / 1e3, 3) + "×"; }
std::string as_share(double share) { return fixed(std::floor(share * 1e3 + 1e-6) / 10, 1) + "%"; }

class Scoring {
 public:
  explicit Scoring(const Runs& runs) : runs_(runs) {}

  // A part of the sweep would give another mean, so it takes all of it.
  void against_cub(const char* step, const std::string& job, const char* type, double mean,
                   double worst) {
    const Ratios ratios =
        ratios_of(sweep_of(run(step), "tuned", type), sweep_of(run(step), "cub", type));
    if (ratios.size() != kSizesInASweep) return;
    const double reached = geometric_mean(ratios), least = lowest(ratios).value();
    scores_.push_back({cat("tuned ", job, ", ", type), "CUB",
                       cat(as_times(reached), ", at worst ", as_times(least)),
                       cat(fixed(mean, 2), "×, ", fixed(worst, 2), "×"),
                       reached >= mean && least >= worst});
  }

  void against_peak(const char* step, const std::string& job, double target) {
    const Rows sweep = sweep_of(run(step), "tuned", "float");
    if (sweep.empty() || sweep.back()->n != kSweepEnd || !sweep.back()->has_peak) return;
    add_share(cat("tuned ", job, " of ", short_size(kSweepEnd)), "the card's peak",
              run(step).share_of_peak(*sweep.back()), sweep.back()->spread, target);
  }

  void against_row(const char* step, const char* table, const char* row, const char* other,
                   const char* what, double target) {
    const Rows rows = at_usual_size(run(step), table);
    const report::Ratio ratio = {report::named(rows, row), report::named(rows, other)};
    if (ratio.row == nullptr || ratio.other == nullptr || ratio.row->fits_in_cache) return;
    add_share(what, other, ratio.value(), std::hypot(ratio.row->spread, ratio.other->spread),
              target);
  }

  const std::vector<Score>& scores() const { return scores_; }

 private:
  const Run& run(const char* step) const {
    static const Run none;
    const auto found = runs_.find(step);
    return found == runs_.end() ? none : found->second;
  }

  void add_share(const std::string& what, const char* against, double share, double spread,
                 double target) {
    const std::string noise = spread < 0.01 ? "" : cat(" ± ", fixed(share * spread * 100, 0));
    scores_.push_back(
        {what, against, as_share(share) + noise, fixed(target * 100, 0) + "%", share >= target});
  }

  const Runs& runs_;
  std::vector<Score> scores_;
};

}  // namespace

std::vector<Score> scores_of(const Runs& runs) {
  Scoring scoring(runs);
  for (const char* type : {"float", "double", "int"})
    scoring.against_cub("14", "sum", type, 1.20, 0.99);
  scoring.against_cub("06", "add", "float", 1.03, 0.98);
  scoring.against_peak("14", "sum", 0.94);
  scoring.against_peak("06", "add", 0.94);
  scoring.against_row("16", "transpose", "tuned", "device copy", "tuned transpose", 0.93);
  scoring.against_row("limits", "streamed add", "tuned", "both ways at once", "tuned streamed add",
                      0.97);
  scoring.against_row("limits", "add", "CPU, all cores", "STREAM", "best CPU add", 0.95);
  scoring.against_row("limits", "sum", "CPU, all cores", "STREAM", "best CPU sum", 0.95);
  return scoring.scores();
}

std::vector<Score> scores_of(const std::vector<TimerCheck>& checks) {
  constexpr double kLargestGap = 0.03;
  if (checks.empty()) return {};
  double gap = 0;
  for (const TimerCheck& check : checks)
    gap = std::max(gap, std::fabs(check.kit_seconds / check.profiler_seconds - 1));
  return {{"the kit's timer", "Nsight Compute",
           cat("within ", fixed(std::ceil(gap * 1e3 - 1e-6) / 10, 1), "%"),
           fixed(kLargestGap * 100, 0) + "%", gap <= kLargestGap}};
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
