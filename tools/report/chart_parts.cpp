#include <utility>

#include "common/view/size.hpp"
#include "tools/report/charts.hpp"

namespace warpup::report {

Chart new_chart(const Machine& machine, const Source& source, std::string name, std::string title) {
  Chart chart;
  chart.name = std::move(name);
  chart.title = std::move(title);
  chart.machine = &machine;
  chart.sources = {source};
  return chart;
}

Lines against_n(Axis y) { return {{"n, elements", Axis::size, Axis::logarithmic}, std::move(y)}; }

void add_series(Lines& lines, Series series) {
  for (const Point& point : series.points) {
    lines.x.cover(point.x);
    lines.y.cover(point.y);
  }
  if (!series.points.empty()) lines.series.push_back(std::move(series));
}

Table table_of(const Lines& lines, std::string (*format)(double)) {
  Table table = {{"n"}};
  std::map<uint64_t, Texts> by_size;
  for (const Series& series : lines.series) {
    for (const Point& point : series.points) {
      Texts& cells = by_size[static_cast<uint64_t>(point.x)];
      cells.resize(lines.series.size() + 1);
      cells[table.headings.size()] = format(point.y);
    }
    table.headings.push_back(series.label);
  }
  for (auto& [n, cells] : by_size) {
    cells[0] = short_size(n);
    table.rows.push_back(cells);
  }
  return table;
}

}  // namespace warpup::report
