// Lesson 13's heat maps of launches, and lesson 18's plate.

#include <algorithm>
#include <set>

#include "common/view/units.hpp"
#include "support/text.hpp"
#include "tools/report/charts.hpp"

namespace warpup::report {
namespace {

struct MapKind {
  const char *figure, *name, *title, *x_label;
};

// The grid of launches of the in-place sum, at every size and type.
Rows launches_in(const Run& run) {
  Rows cells;
  for (const Timed& row : run.rows) {
    if (row.figures.count("memcpy") > 0 && row.figure("memcpy") == 0 && row.n == row.asked_n)
      cells.push_back(&row);
  }
  return cells;
}

// One size and type of them.
Rows map_of(const Run& run, const MapKind& kind) {
  Rows cells;
  std::vector<uint64_t> sizes;
  for (const Timed* cell : launches_in(run)) {
    if (cell->figure(kind.figure) > 0 && cell->figure("threads") > 0) cells.push_back(cell);
  }
  if (cells.empty()) return {};
  const std::string type = main_type(run, cells.front()->table);
  for (const Timed* cell : cells) {
    if (cell->type == type) sizes.push_back(cell->n);
  }
  const auto is_other = [&, n = usual_size(sizes)](const Timed* cell) {
    return cell->type != type || cell->n != n;
  };
  cells.erase(std::remove_if(cells.begin(), cells.end(), is_other), cells.end());
  return cells;
}

std::string whole(double figure) { return with_commas(static_cast<uint64_t>(figure)); }

std::string launch_words(const Timed& cell) {
  return cat(whole(cell.figure("blocks")), " blocks of ", whole(cell.figure("threads")));
}

HeatMap heat_map_of(const Rows& cells, const MapKind& kind) {
  std::set<double> columns, rows;
  for (const Timed* cell : cells) {
    columns.insert(cell->figure(kind.figure));
    rows.insert(cell->figure("threads"));
  }
  HeatMap map = {kind.x_label, "threads in a block"};
  for (const double column : columns) map.columns.push_back(whole(column));
  for (const double row : rows) map.rows.push_back(whole(row));
  map.ratios.assign(rows.size(), std::vector<double>(columns.size()));
  const double best = fastest(cells).seconds;
  for (const Timed* cell : cells) {
    const auto row = std::distance(rows.begin(), rows.find(cell->figure("threads")));
    const auto column = std::distance(columns.begin(), columns.find(cell->figure(kind.figure)));
    map.ratios[row][column] = cell->seconds / best;
  }
  return map;
}

std::string map_caption(const Rows& cells) {
  const Timed& best = fastest(cells);
  const Timed* worst = &slowest(cells);
  size_t near_best = 0;
  std::string usual;
  for (const Timed* cell : cells) {
    near_best += cell->seconds <= 1.03 * best.seconds ? 1 : 0;
    if (cell->figure("block_limit") == 1024 && cell->figure("threads") == 256)
      usual = cat(" Lesson 12's launch, up to 1,024 blocks of 256, takes ",
                  times(cell->seconds / best.seconds), " as long.");
  }
  return cat("The best is ", launch_words(best), ", at ", duration(best.seconds), ".", usual,
             " The worst, ", launch_words(*worst), ", takes ", times(worst->seconds / best.seconds),
             " as long. Within 3% of the best: ", near_best, " of ",
             counted(cells.size(), "launch"), ".");
}

}  // namespace

Charts launch_maps(const Machine& machine) {
  constexpr size_t kMostCells = 400;
  Charts charts;
  for (const MapKind& kind :
       {MapKind{"block_limit", "launch-map", "Launches: blocks against threads", "most blocks"},
        MapKind{"duty", "duty-map", "Launches: duty against threads",
                "duty: values for each thread"}}) {
    const Source source = choose_run(machine, "13-launch-tuning", [&](const Run& run) {
      const size_t cells = map_of(run, kind).size();
      return cells == 0 || cells > kMostCells ? 0 : launches_in(run).size();
    });
    if (source.run == nullptr) continue;
    const Rows cells = map_of(*source.run, kind);
    const HeatMap map = heat_map_of(cells, kind);
    Chart chart = new_chart(machine, source, kind.name, kind.title);
    chart.subtitle = cat("in-place sum of ", elements_words(cells[0]->n, cells[0]->type),
                         ": time over that of this map's best");
    chart.caption = map_caption(cells);
    chart.conditions = conditions_of(*source.run, cells);
    chart.table.headings = {"threads"};
    chart.table.headings.insert(chart.table.headings.end(), map.columns.begin(), map.columns.end());
    for (size_t row = 0; row < map.rows.size(); ++row) {
      Texts& line = chart.table.rows.emplace_back(Texts{map.rows[row]});
      for (const double ratio : map.ratios[row])
        line.push_back(ratio > 0 ? duration(ratio * fastest(cells).seconds) : "");
    }
    chart.drawing = map;
    charts.push_back(chart);
  }
  return charts;
}

Charts plate(const Machine& machine) {
  const Source source = choose_run(machine, "18-capstone", [](const Run& run) {
    return run.picture.empty() ? 0 : run.rows.size() + 1;
  });
  if (source.run == nullptr) return {};
  const std::vector<double>& values = source.run->picture;
  const auto side = static_cast<size_t>(std::sqrt(values.size()));
  const auto at = [&](size_t row, size_t column) { return number(values[row * side + column]); };

  Chart chart = new_chart(machine, source, "plate", "The settled plate");
  chart.subtitle = cat(side, " × ", side, " points, from ", in_quotes(source.run->picture_row));
  chart.caption =
      cat("Down the middle, the temperature goes from ", at(0, side / 2), " at the top edge to ",
          at(side / 2, side / 2), " at the center and ", at(side - 1, side / 2), " at the bottom.");
  const Timed* solved =
      named(at_usual_size(*source.run, "solving to the end"), source.run->picture_row);
  if (solved != nullptr && solved->error && solved->figure("sweeps") > 0)
    chart.caption += cat(" It settled in ", whole(solved->figure("sweeps")), " sweeps, within ",
                         relative_error(*solved->error), " of the exact solution.");
  if (solved == nullptr && source.run->gpu.empty()) chart.subtitle += ", on the emulator";
  chart.table.headings = {"row, column"};
  const size_t step = std::max<size_t>((side - 1) / 4, 1);
  for (size_t row = 0; row < side; row += step) {
    chart.table.headings.push_back(cat(row));
    Texts& line = chart.table.rows.emplace_back(Texts{cat(row)});
    for (size_t column = 0; column < side; column += step) line.push_back(at(row, column));
  }
  chart.drawing = Plate{side, values};
  return {chart};
}

}  // namespace warpup::report
