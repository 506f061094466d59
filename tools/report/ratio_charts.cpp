// One row's time over another's, against n: memcpy against in-place, and tuned against CUB.

#include "common/view/size.hpp"
#include "support/text.hpp"
#include "tools/report/charts.hpp"

namespace warpup::report {
namespace {

Lines ratio_lines(const std::string& label, const std::string& level) {
  Lines lines = against_n({label, Axis::ratio, Axis::linear});
  lines.y.cover(1);
  lines.limit = {level, {}, {{0.1, 1}, {1e16, 1}}};
  return lines;
}

Series series_of(const std::string& label, Style style, const Ratios& ratios) {
  Series series = {label, style, {}};
  for (const Ratio& ratio : ratios)
    series.points.push_back({static_cast<double>(ratio.n()), ratio.value()});
  return series;
}

std::string times_at(const Ratio& ratio) {
  return cat(times(ratio.value()), " at n = ", short_size(ratio.n()));
}

Ratios in_place_ratios(const Run& run, const std::string& place) {
  const std::string type = main_type(run, "sum");
  return ratios_of(sweep_of(run, "in place, to " + place, type),
                   sweep_of(run, "memcpy, to " + place, type));
}

std::string cub_sentence(const std::string& subject, const Ratios& ratios) {
  if (ratios.size() == 1) return cat(subject, ": ", times_at(ratios.front()), ", its only size.");
  return cat(subject, ": ", times(geometric_mean(ratios)), " over ", short_size(ratios.front().n()),
             " to ", short_size(ratios.back().n()), ", at worst ", times_at(lowest(ratios)), ".");
}

}  // namespace

Charts memcpy_against_in_place(const Machine& machine) {
  const Source source = choose_run(machine, "12-inplace-sum", [](const Run& run) -> size_t {
    const size_t host = in_place_ratios(run, "host").size(),
                 gpu = in_place_ratios(run, "GPU").size();
    return host > 1 || gpu > 1 ? host + gpu : 0;
  });
  if (source.run == nullptr) return {};
  Chart chart = new_chart(machine, source, "memcpy-against-in-place", "Memcpy against in-place");
  chart.subtitle =
      cat("the sum of ", main_type(*source.run, "sum"), "s; above 1×, in-place is faster");
  Lines lines = ratio_lines("memcpy's time over in-place's", "equal");
  for (const auto& [place, style] :
       {std::pair{"host", Style{kGreen, kCircle}}, std::pair{"GPU", Style{kIndigo, kSquare}}}) {
    const Ratios ratios = in_place_ratios(*source.run, place);
    if (ratios.empty()) continue;
    add_series(lines, series_of(cat("result on the ", place), style, ratios));
    chart.caption = joined({chart.caption, cat("With the result wanted on the ", place,
                                               ", in-place's speed over memcpy's is at best ",
                                               times_at(highest(ratios)), ", and at worst ",
                                               times_at(lowest(ratios)), ".")},
                           " ");
  }
  chart.conditions =
      "The values are already on the GPU. Each time includes the copies of partial sums or of the "
      "result that its way needs.";
  chart.table = table_of(lines, times);
  chart.drawing = lines;
  return {chart};
}

Ratios cub_ratios(const Run& run, const std::string& type) {
  return ratios_of(sweep_of(run, "tuned", type), sweep_of(run, "cub", type));
}

Source cub_source(const Machine& machine, const std::string& lesson) {
  return choose_run(machine, lesson, [](const Run& run) {
    return cub_ratios(run, "float").size() + cub_ratios(run, "double").size() +
           cub_ratios(run, "int").size();
  });
}

Charts tuned_against_cub(const Machine& machine) {
  struct Contest {
    const char *lesson, *type, *label;
    Style style;
  };
  Chart chart = new_chart(machine, {}, "tuned-against-cub", "Tuned against NVIDIA's CUB");
  chart.subtitle = "without transfers; above 1×, the tuned kernel is faster";
  chart.sources.clear();
  chart.caption = "The tuned kernel's speed over CUB's, as a geometric mean.";
  chart.conditions = "Each ratio is of two times from one run, with the data already on the GPU.";
  Lines lines = ratio_lines("CUB's time over tuned's", "CUB");
  Texts means;
  for (const Contest& contest : {Contest{"14-fastest-sum", "float", "sum", {kVermilion, kDiamond}},
                                 Contest{"14-fastest-sum", "double", "sum", {kIndigo, kSquare}},
                                 Contest{"14-fastest-sum", "int", "sum", {kPink, kTriangle}},
                                 Contest{"06-grid", "float", "add", {kGreen, kCircle}}}) {
    const Source source = cub_source(machine, contest.lesson);
    const Ratios ratios = source.run == nullptr ? Ratios{} : cub_ratios(*source.run, contest.type);
    if (ratios.empty()) continue;
    if (chart.sources.empty() || chart.sources.back().run != source.run)
      chart.sources.push_back(source);
    const std::string label = cat(contest.label, ", ", contest.type);
    add_series(lines, series_of(label, contest.style, ratios));
    means.push_back(ratios.size() > 1 ? ": mean " + times(geometric_mean(ratios)) : "");
    chart.caption =
        joined({chart.caption,
                cub_sentence(cat("The ", contest.label, " of ", contest.type, "s"), ratios)},
               " ");
    if (const std::string& note = ratios.front().other->note; !note.empty())
      chart.footnotes.push_back(cat("CUB's ", contest.label, ": ", note));
  }
  if (joined(means, "").empty()) return {};
  chart.table = table_of(lines, times);
  for (size_t i = 0; i < means.size(); ++i) lines.series[i].label += means[i];
  chart.footnotes.emplace_back("The means are geometric.");
  chart.drawing = lines;
  return {chart};
}

}  // namespace warpup::report
