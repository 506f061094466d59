// A bar for each row of a table at one size: the demo's ladders, and any lesson's rows.

#include <algorithm>
#include <set>

#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"
#include "tools/report/charts.hpp"

namespace warpup::report {
namespace {

struct BarChart {
  std::string lesson, table, name, title;
  std::vector<std::pair<const char*, const char*>> contests =
      {};                  // rows for the caption to compare
  bool is_ladder = false;  // from slowest to fastest
  bool is_square = false;  // n counts a square's cells
};

// GB/s would mislead where the rows move different amounts for an element.
bool move_the_same(const Rows& rows) {
  const auto per_element = [](const Timed* row) {
    return row->bytes() / static_cast<double>(row->n);
  };
  return std::all_of(rows.begin(), rows.end(), [&](const Timed* row) {
    return row->bytes() > 0 && std::fabs(per_element(row) / per_element(rows[0]) - 1) < 0.02;
  });
}

const Timed& baseline_of(const Rows& rows) {
  if (const Timed* given = named(rows, rows[0]->baseline)) return *given;
  return fastest_on_cpu(rows) != nullptr ? *fastest_on_cpu(rows) : *rows[0];
}

// Adds the footnotes that the row needs, and returns their marks.
std::string marks_for(const Timed& row, const Rows& rows, Texts& footnotes) {
  std::string marks;
  const auto add = [&](const std::string& mark, const std::string& note) {
    marks += mark;
    add_once(footnotes, mark + note);
  };
  if (row.n != row.asked_n)
    add("*", cat(" ", in_quotes(row.name), " ran at n = ", short_size(row.n),
                 "; speed-ups are per element."));
  if (row.includes_transfers && transfers_of(rows).empty())
    add("†", " With transfers; the other GPU rows are without.");
  if (row.note == "no kernel")
    add("§", " Only the copies, with no kernel: a limit to compare with.");
  if (row.fits_in_cache) add("‡", " Its data fits in the CPU's cache.");
  return marks;
}

std::string bars_caption(const Run& run, const Rows& rows, const BarChart& kind) {
  const Timed &best = fastest(rows), &baseline = baseline_of(rows);
  const auto comparison = [](const Timed& row, const Timed& other) {
    return cat(in_quotes(row.name), " ", speed_words({&row, &other}, in_quotes(other.name)), ".");
  };
  Texts sentences = {
      cat("The fastest is ", in_quotes(best.name), ", at ", duration(best.seconds),
          best.has_peak ? cat(" and ", percent(run.share_of_peak(best)), " of the peak.") : ".")};
  const Timed& rival = &best != &baseline ? baseline : slowest(rows);
  if (&best != &rival)
    sentences.push_back(cat("It ", speed_words({&best, &rival}, in_quotes(rival.name)), "."));
  for (const auto& [name, other] : kind.contests) {
    const Timed *first = named(rows, name), *second = *other ? named(rows, other) : &baseline;
    if (first != nullptr && second != nullptr && (first != &best || second != &rival))
      sentences.push_back(comparison(*first, *second));
  }
  return joined(sentences, " ");
}

void add_bar_chart(Charts& charts, const Machine& machine, const BarChart& kind) {
  constexpr size_t kMostBars = 24;
  const Source source = choose_run(machine, kind.lesson, [&](const Run& run) {
    const size_t count = at_usual_size(run, kind.table).size();
    return count > kMostBars ? 0 : count;
  });
  if (source.run == nullptr) return;
  const Run& run = *source.run;
  Rows rows = at_usual_size(run, kind.table);
  if (kind.is_ladder) std::stable_sort(rows.begin(), rows.end(), is_slower);
  const Timed& baseline = baseline_of(rows);
  const bool shows_bandwidth = move_the_same(rows) && kind.lesson != "18-capstone";

  Chart chart = new_chart(machine, source, kind.name, kind.title);
  const std::string side = with_commas(static_cast<uint64_t>(std::sqrt(rows[0]->asked_n)));
  chart.subtitle = joined({kind.is_square ? cat(side, " × ", side, " floats")
                                          : elements_words(rows[0]->asked_n, rows[0]->type),
                           transfers_of(rows)},
                          ", ");
  chart.caption = bars_caption(run, rows, kind);
  chart.conditions = conditions_of(run, rows);
  chart.table.headings = {"row", "n", "time", "spread", "GB/s", "speed-up", "note"};
  Bars bars = {{shows_bandwidth ? "GB/s" : "speed-up", shows_bandwidth ? Axis::plain : Axis::ratio,
                Axis::by_span},
               {shows_bandwidth ? "GB/s" : "time", "speed-up"}};
  for (const Timed* row : rows) {
    const double speedup = Ratio{row, &baseline}.value(), bandwidth = row->bytes_per_second / 1e9;
    const double length = shows_bandwidth ? bandwidth : speedup;
    bars.bars.push_back(
        {row->name,
         {{length, style_of(*row).color}},
         {shows_bandwidth ? number(bandwidth) : duration(row->seconds), times(speedup)},
         marks_for(*row, rows, chart.footnotes)});
    bars.x.cover(length);
    if (shows_bandwidth && row->has_peak)
      bars.limit = {"the card's peak, " + gb_per_s(run.peak_bytes_per_second),
                    run.peak_bytes_per_second / 1e9};
    chart.table.rows.push_back({row->name, short_size(row->n), duration(row->seconds),
                                percent(row->spread), bandwidth > 0 ? number(bandwidth) : "",
                                times(speedup), row->note});
  }
  if (bars.limit) bars.x.cover(bars.limit->second);
  chart.footnotes.insert(chart.footnotes.begin(),
                         cat("Speed-ups are over ", in_quotes(baseline.name), "."));
  chart.drawing = bars;
  charts.push_back(chart);
}

Charts bar_charts(const Machine& machine, const std::vector<BarChart>& kinds) {
  Charts charts;
  for (const BarChart& kind : kinds) add_bar_chart(charts, machine, kind);
  return charts;
}

}  // namespace

Charts ladders(const Machine& machine) {
  const std::vector<std::pair<const char*, const char*>> contests = {
      {"GPU, tuned", "GPU, NVIDIA's CUB"}, {"GPU, grid, with copies", ""}};
  return bar_charts(machine, {{"demo", "add", "add-ladder", "The add ladder", contests, true},
                              {"demo", "sum", "sum-ladder", "The sum ladder", contests, true}});
}

Charts transposes(const Machine& machine) {
  BarChart kind = {"16-coalescing", "transpose", "transpose", "The transpose"};
  kind.contests = {{"padded", "naive"}, {"padded", "device copy"}, {"tuned", "device copy"}};
  kind.is_square = true;
  return bar_charts(machine, {kind});
}

Charts streams(const Machine& machine) {
  BarChart kind = {"17-streams", "add", "streams", "The streamed add"};
  kind.contests = {{"overlapped", "one chunk at a time"},
                   {"overlapped", "both ways at once"},
                   {"tuned", "both ways at once"}};
  return bar_charts(machine, {kind});
}

Charts plate_speeds(const Machine& machine) {
  BarChart sweep = {"18-capstone", "one sweep of many", "plate-sweep", "One sweep of the plate"};
  sweep.contests = {{"GPU, copies every sweep", "GPU, resident"}};
  sweep.is_square = true;
  BarChart solve = {"18-capstone", "solving to the end", "plate-solve",
                    "Solving the plate to the end"};
  solve.is_square = true;
  return bar_charts(machine, {sweep, solve});
}

Charts other_runs(const Machine& machine, const Charts& drawn) {
  using Program = std::pair<std::string, bool>;  // a lesson, and whether it ran the student's code
  std::map<Program, Machine> unused;
  for (const Run* run : machine.runs) {
    if (run->lesson.find_first_of("0123456789") == 0)
      unused[{run->lesson, run->is_students()}].runs.push_back(run);
  }
  for (const Chart& chart : drawn) {
    for (const Source& source : chart.sources)
      unused.erase({source.run->lesson, source.run->is_students()});
  }
  Charts charts;
  std::set<std::string> names;
  for (const auto& [program, its_runs] : unused) {
    for (const Run* run : its_runs.runs) {
      for (const Timed& row : run->rows) {
        const std::string name =
            cat(program.second ? "lesson-" : "solution-", slug_of(run->lesson + " " + row.table));
        if (!names.insert(name).second) continue;
        const std::string title = joined({"Lesson " + run->lesson, row.table}, ": ");
        add_bar_chart(charts, its_runs, {run->lesson, row.table, name, title});
      }
    }
  }
  for (Chart& chart : charts) chart.machine = &machine;
  return charts;
}

}  // namespace warpup::report
