// The demo's picture: the rows of a table from slowest to fastest, each with a bar.

#include <algorithm>
#include <cmath>

#include "common/view/screen.hpp"
#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "common/view/views.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

constexpr size_t kLabelWidth = 30;
constexpr size_t kBarWidth = 35;

// Speeds that span several powers of ten need a logarithmic scale, or most bars would be empty.
class Scale {
 public:
  Scale(double slowest, double fastest) : is_logarithmic_(fastest > 30 * slowest), top_(fastest) {
    low_ = std::floor(std::log10(slowest) - 0.1);
    high_ = std::log10(fastest);
  }

  double position(double speed) const {
    return kBarWidth *
           (is_logarithmic_ ? (std::log10(speed) - low_) / (high_ - low_) : speed / top_);
  }

  std::string axis() const {
    if (!is_logarithmic_) return "";
    std::string marks;
    for (int power = static_cast<int>(low_); power <= high_; ++power) {
      const auto column = static_cast<size_t>(position(std::pow(10, power)));
      if (width_of(marks) <= column)
        marks = pad_right(marks, column) + "╵" + exact_number(std::pow(10, power), 6);
    }
    return marks + "  GB/s, each mark 10× the last";
  }

 private:
  bool is_logarithmic_;
  double top_;
  double low_ = 0, high_ = 0;
};

std::string bar(double cells) {
  constexpr std::array<const char*, 8> kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<size_t>(std::clamp(std::round(cells * 8), 1.0, kBarWidth * 8.0));
  return repeat("█", eighths / 8) + kEighths[eighths % 8];
}

std::string figures(const std::string& time, const std::string& speed, const std::string& peak,
                    const std::string& speedup) {
  return pad_left(time, 9) + pad_left(speed, 8) + pad_left(peak, 8) + pad_left(speedup, 10);
}

std::string untimed_line(const Results& results, const Measurement& measurement) {
  for (const Check& check : results.checks) {
    if (check.row == measurement.row && check.is_verified && !results.gpu)
      return paint(color::kGreen, "verified") + " on the emulator; a time needs a GPU";
  }
  return why_untimed(measurement);
}

}  // namespace

void print_ladder(const Results& results, const Table& table) {
  Table timed, untimed;
  for (const Measurement* measurement : table)
    (measurement->timing ? timed : untimed).push_back(measurement);
  std::stable_sort(timed.begin(), timed.end(), [](const Measurement* a, const Measurement* b) {
    return a->bytes_per_second() < b->bytes_per_second();
  });

  print_line("\n" + pad_right(paint(color::kBold, table_title(table)), kLabelWidth + kBarWidth) +
             paint(color::kDim, figures("time", "GB/s", results.gpu ? "of peak" : "", "vs CPU")));
  std::string footnotes;
  if (!timed.empty()) {
    const Scale scale(timed.front()->bytes_per_second() / 1e9,
                      timed.back()->bytes_per_second() / 1e9);
    for (const Measurement* measurement : timed) {
      const Row& row = *measurement->row;
      const double speed = measurement->bytes_per_second() / 1e9;
      const auto peak = results.share_of_peak(*measurement);
      const auto speedup = results.speedup(*measurement);
      const bool is_smaller = measurement->n != measurement->asked_n;
      if (is_smaller) footnotes += cat(" * is at n=", short_size(measurement->n), ".");
      if (results.is_impossible(*measurement))
        footnotes += cat(" \"", row.name, "\" is IMPOSSIBLE: faster than the memory.");
      const char* shade = row.place == Place::cpu       ? "34"
                          : row.role == Role::yardstick ? "37"
                                                        : "32";
      print_line(pad_right("  " + row.name + (is_smaller ? " *" : ""), kLabelWidth) +
                 pad_right(paint(shade, bar(scale.position(speed))), kBarWidth) +
                 figures(duration(measurement->timing->median), three_digits(speed),
                         peak ? percent(*peak) : "",
                         speedup ? paint(color::kBold, three_digits(*speedup) + "×") : ""));
    }
    if (!scale.axis().empty())
      print_line(paint(color::kDim, repeat(" ", kLabelWidth) + scale.axis()));
  }
  for (const Measurement* measurement : untimed)
    print_line(wrap(pad_right("  " + measurement->row->name, kLabelWidth),
                    untimed_line(results, *measurement)));
  const Measurement* baseline = results.baseline_for(*table.front());
  if (baseline != nullptr)
    footnotes = cat(
        "\"vs CPU\" is against the fastest CPU row, \"", baseline->row->name, "\"",
        remarks_on(results, *baseline).empty() ? "" : " (" + remarks_on(results, *baseline) + ")",
        ".", footnotes);
  if (!footnotes.empty()) print_line(paint(color::kDim, wrap("  ", footnotes)));
}

}  // namespace warpup
