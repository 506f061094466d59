// The rounding error of lesson 10's sums against n, with that of a GPU's tree beside it.

#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"
#include "tools/report/charts.hpp"

namespace warpup::report {
namespace {

Rows errors_of(const Run& run, const std::string& name) {
  Rows rows;
  for (const Timed* row : sweep_of(run, name, "float")) {
    if (row->error) rows.push_back(row);
  }
  return rows;
}

// Returns whether there are any. A logarithmic scale has no place for an error of 0.
bool drop_exact_points(Lines& lines) {
  Lines drawn = against_n({"relative error", Axis::error, Axis::logarithmic});
  bool has_exact = false;
  for (const Series& series : lines.series) {
    Series inexact = {series.label, series.style, {}};
    for (const Point& point : series.points) {
      if (point.y > 0) inexact.points.push_back(point);
      has_exact |= point.y == 0;
    }
    add_series(drawn, inexact);
  }
  lines = drawn;
  return has_exact;
}

}  // namespace

Charts float_error(const Machine& machine) {
  const Texts names = {"sequential", "OpenMP reduction", "pairwise", "in a double"};
  const Source source = choose_run(machine, "10-cpu-sum", [&](const Run& run) {
    size_t points = 0;
    for (const std::string& name : names) {
      if (errors_of(run, name).size() > 1) points += errors_of(run, name).size();
    }
    return points;
  });
  if (source.run == nullptr) return {};

  Chart chart = new_chart(machine, source, "float-error", "The error of a float sum");
  chart.subtitle = "1 + 1/2 + 1/3 + … + 1/n, against a total in a wider type";
  Lines lines = against_n({});
  Texts worst_errors;
  const auto add = [&](const std::string& label, const Rows& rows) {
    if (rows.empty()) return;
    Series series = {label, style_of(*rows.front()), {}};
    const Timed* worst = rows.front();
    for (const Timed* row : rows) {
      series.points.push_back({static_cast<double>(row->n), row->error.value_or(0)});
      if (row->error > worst->error) worst = row;
    }
    add_series(lines, series);
    worst_errors.push_back(cat(relative_error(worst->error.value_or(0)), " for ", in_quotes(label),
                               " (at n = ", short_size(worst->n), ")"));
  };
  for (const std::string& name : names) add(name, errors_of(*source.run, name));
  for (const auto& tree :
       {std::pair{"14-fastest-sum", "tree"}, std::pair{"12-inplace-sum", "in place, to GPU"}}) {
    const Source gpu = choose_run(
        machine, tree.first, [&](const Run& run) { return errors_of(run, tree.second).size(); });
    if (gpu.run == nullptr) continue;
    add("GPU tree *", errors_of(*gpu.run, tree.second));
    chart.sources.push_back(gpu);
    chart.footnotes.emplace_back("* On other values: random fractions.");
    break;
  }

  chart.caption = cat("The largest error is ", listed(worst_errors), ".");
  chart.table = table_of(lines, relative_error);
  if (drop_exact_points(lines)) chart.footnotes.emplace_back("Errors of exactly 0 are not drawn.");
  if (lines.series.empty()) return {};
  constexpr double kOneRounding = 0x1p-24;
  lines.limit = {"one rounding of a float", {}, {{0.1, kOneRounding}, {1e16, kOneRounding}}};
  lines.y.cover(kOneRounding);
  chart.drawing = lines;
  return {chart};
}

}  // namespace warpup::report
