#include "tools/report/sweep_charts.hpp"

#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup::report {
namespace {

class SweepCharts {
 public:
  SweepCharts(const Sweep& sweep, const Run& run)
      : sweep_(sweep), run_(run), type_(main_type(run, sweep.table)) {
    for (const Sweep::Line& line : sweep.lines) {
      const Rows rows = sweep_of(run, line.row, type_);
      all_.insert(all_.end(), rows.begin(), rows.end());
      is_a_sweep_ |= rows.size() > 1;
    }
  }

  size_t fullness() const { return is_a_sweep_ ? all_.size() : 0; }

  void add_to(Charts& charts, const Machine& machine, const Source& source) const {
    for (const bool is_time : {true, false}) {
      const Lines lines = lines_for(is_time);
      if (lines.series.empty()) continue;
      Chart chart = new_chart(machine, source, cat(sweep_.name, is_time ? "-time" : "-bandwidth"),
                              cat(sweep_.subject, is_time ? ": time" : ": bandwidth"));
      chart.subtitle = subtitle();
      chart.caption = is_time ? time_caption() : bandwidth_caption();
      chart.conditions = conditions_of(run_, all_);
      chart.table = table_of(lines, is_time ? duration : number);
      chart.drawing = lines;
      charts.push_back(chart);
    }
  }

 private:
  std::string label_of(const std::string& row) const {
    for (const Sweep::Line& line : sweep_.lines) {
      if (row == line.row) return in_quotes(line.label);
    }
    return row;
  }

  std::string subtitle() const {
    Texts without;
    bool copies_result = false;
    for (const Sweep::Line& line : sweep_.lines) {
      const Timed* row = named(all_, line.row);
      if (row == nullptr || !row->is_on_gpu || row->includes_transfers) continue;
      without.push_back(in_quotes(line.label));
      copies_result |= row->copies_its_result();
    }
    const bool is_mixed = transfers_of(all_).empty() && !without.empty();
    return joined(
        {type_ + "s", is_mixed ? "with transfers, except " + listed(without) : transfers_of(all_),
         copies_result ? "except the result's" : ""},
        ", ");
  }

  Ratios ratios_in(const Sweep::Race& race) const {
    return ratios_of(sweep_of(run_, race.row, type_),
                     std::string(race.other) == kBestCpu ? best_cpu_sweep(run_, sweep_.table, type_)
                                                         : sweep_of(run_, race.other, type_));
  }

  Lines lines_for(bool is_time) const {
    Lines lines = against_n(is_time ? Axis{"time", Axis::seconds, Axis::logarithmic}
                                    : Axis{"GB/s", Axis::plain, sweep_.bandwidth_scale});
    const auto point_of = [&](const Timed& row) {
      return Point{static_cast<double>(row.n), is_time ? row.seconds : row.bytes_per_second / 1e9,
                   row.fits_in_cache};
    };
    for (const Sweep::Line& line : sweep_.lines) {
      Series series = {line.label, {}, {}};
      for (const Timed* row : sweep_of(run_, line.row, type_)) {
        series.style = style_of(*row);
        if (point_of(*row).y > 0) series.points.push_back(point_of(*row));
      }
      add_series(lines, series);
    }
    for (const Sweep::Race& race : sweep_.races) {
      const Ratios ratios = ratios_in(race);
      const Ratio* first_win = crossover_in(ratios);
      if (first_win == nullptr || first_win == ratios.data() || point_of(*first_win->row).y == 0)
        continue;
      lines.crossovers.push_back({cat(label_of(race.row), " leads ", label_of(race.other), " from ",
                                      short_size(first_win->n())),
                                  point_of(*first_win->row)});
    }
    if (const Timed* row = fastest_with_peak()) add_peak(lines, *row, is_time);
    return lines;
  }

  // The line runs past both ends of any axis, and the plot cuts it off.
  void add_peak(Lines& lines, const Timed& row, bool is_time) const {
    const double peak = run_.peak_bytes_per_second;
    const auto at = [&](double n) {
      return Point{n, is_time ? row.bytes() / static_cast<double>(row.n) * n / peak : peak / 1e9};
    };
    lines.limit = {
        cat(is_time ? "at the peak, " : "peak, ", gb_per_s(peak)), {}, {at(0.1), at(1e16)}};
    lines.y.cover(at(lines.x.high).y);
  }

  const Timed* fastest_with_peak() const {
    Rows rows;
    for (const Timed* row : all_) {
      if (row->has_peak) rows.push_back(row);
    }
    return rows.empty() ? nullptr : &fastest(rows);
  }

  std::string time_caption() const {
    Texts sentences;
    for (const Sweep::Race& race : sweep_.races) {
      const Ratios ratios = ratios_in(race);
      if (ratios.size() < 2) continue;
      sentences.push_back(
          cat(label_of(race.row), " ", crossover_words(ratios, label_of(race.other)), ". At ",
              short_size(ratios.back().n()), " it ", speed_words(ratios.back(), ""), "."));
    }
    if (!sentences.empty()) return joined(sentences, " ");
    for (const Sweep::Line& line : sweep_.lines) {
      const Rows rows = sweep_of(run_, line.row, type_);
      if (!rows.empty())
        sentences.push_back(cat(in_quotes(line.label), " takes ", duration(rows.back()->seconds),
                                " at n = ", short_size(rows.back()->n), "."));
    }
    return joined(sentences, " ");
  }

  std::string bandwidth_caption() const {
    Texts parts;
    uint64_t n = 0;
    for (auto line = sweep_.lines.rbegin(); line != sweep_.lines.rend(); ++line) {
      const Rows rows = sweep_of(run_, line->row, type_);
      if (rows.empty() || rows.back()->bytes_per_second == 0) continue;
      const Timed& row = *rows.back();
      if (n == 0) n = row.n;
      const std::string aside =
          joined({row.n != n ? "at " + short_size(row.n) : "",
                  row.has_peak ? percent(run_.share_of_peak(row)) + " of the peak" : ""},
                 ", ");
      parts.push_back(cat(in_quotes(line->label), parts.empty() ? " moves " : " ",
                          gb_per_s(row.bytes_per_second),
                          aside.empty() ? "" : cat(" (", aside, ")")));
    }
    return cat("At n = ", short_size(n), ", ", listed(parts), ".");
  }

  const Sweep& sweep_;
  const Run& run_;
  std::string type_;
  Rows all_;
  bool is_a_sweep_ = false;
};

}  // namespace

Charts charts_of(const Machine& machine, const Sweep& sweep) {
  const Source source = choose_run(
      machine, sweep.lesson, [&](const Run& run) { return SweepCharts(sweep, run).fullness(); });
  Charts charts;
  if (source.run != nullptr) SweepCharts(sweep, *source.run).add_to(charts, machine, source);
  return charts;
}

}  // namespace warpup::report
