#include "tools/report/headlines.hpp"

#include <algorithm>

#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup::report {
namespace {

struct Headline {
  const Machine* machine = nullptr;
  const Run* run = nullptr;
  const Timed *best = nullptr, *cpu = nullptr;

  std::string share_of_peak() const {
    return best->has_peak ? percent(run->share_of_peak(*best)) : "";
  }
};

// From the demo, or else from the lesson; but from the one with a GPU if only one has that.
Headline headline_of(const Machine& machine, const std::string& job) {
  Headline found;
  for (const char* lesson : {"demo", job == "add" ? "06-grid" : "14-fastest-sum"}) {
    const Run* run = choose_run(machine, lesson, [&](const Run& candidate) {
                       return at_usual_size(candidate, job).size();
                     }).run;
    if (run == nullptr || (found.run && found.run->has_gpu_times() >= run->has_gpu_times()))
      continue;
    const Rows rows = at_usual_size(*run, job);
    if (fastest(rows).bytes_per_second > 0)
      found = {&machine, run, &fastest(rows), fastest_on_cpu(rows)};
  }
  return found;
}

std::string headline_cell(const Headline& headline) {
  if (headline.run == nullptr) return "";
  const Timed& best = *headline.best;
  return joined({gb_per_s(best.bytes_per_second),
                 joined({best.has_peak ? headline.share_of_peak() + " of peak" : "",
                         !best.is_on_gpu ? "on the CPU"
                         : headline.cpu  ? times(Ratio{&best, headline.cpu}.value()) + " its CPU"
                                         : ""},
                        ", "),
                 joined({elements_words(best.n, best.type), best.fits_in_cache ? "in cache" : "",
                         best.includes_transfers ? "with transfers" : ""},
                        ", "),
                 headline.run->is_students() ? "a student's run" : ""},
                "\n");
}

std::string cub_cell(const Machine& machine) {
  const Run* run = cub_source(machine, "14-fastest-sum").run;
  const Ratios ratios = run == nullptr ? Ratios{} : cub_ratios(*run, "float");
  if (ratios.empty()) return "";
  const std::string first = short_size(ratios.front().n());
  if (ratios.size() == 1) return cat(times(ratios[0].value()), "\n", first, " floats");
  return cat(times(geometric_mean(ratios)), "\ngeometric mean, at worst ",
             times(lowest(ratios).value()), "\n", first, " to ", short_size(ratios.back().n()),
             " floats");
}

// A bar has little room for its name, and the model comes last.
std::string without_brand(std::string label) {
  for (const char* brand : {"NVIDIA ", "GeForce ", "(R)", "(TM)"}) replace_all(label, brand, "");
  return label;
}

Chart comparison_of(const std::vector<Headline>& headlines, const std::string& job) {
  Chart chart;
  chart.name = "machines-" + job;
  chart.title = cat("The fastest ", job, " of each machine");
  chart.table.headings = {"machine", "row", "size", "GB/s", "of peak", "file"};
  Bars bars = {{"GB/s", Axis::plain, Axis::by_span}, {"GB/s", "of peak"}};
  const Timed& first = *headlines.front().best;
  Rows rows;
  for (const Headline& headline : headlines) {
    const Timed& best = *headline.best;
    const std::string label = headline.machine->label(!best.is_on_gpu);
    const std::string size = elements_words(best.n, best.type);
    const std::string speed = number(best.bytes_per_second / 1e9);
    const bool is_other_size = best.n != first.n || best.type != first.type;
    bars.bars.push_back({without_brand(label),
                         {{best.bytes_per_second / 1e9, best.is_on_gpu ? kVermilion : kBlue}},
                         {speed, headline.share_of_peak()},
                         cat(is_other_size ? "*" : "", best.fits_in_cache ? "‡" : "")});
    bars.x.cover(best.bytes_per_second / 1e9);
    if (is_other_size) add_once(chart.footnotes, "* At another size or type.");
    if (best.fits_in_cache) add_once(chart.footnotes, "‡ Its data fits in the CPU's cache.");
    chart.table.rows.push_back(
        {label, best.name, size, speed, headline.share_of_peak(), headline.run->path});
    rows.push_back(&best);
  }
  chart.subtitle = joined({elements_words(first.n, first.type), transfers_of(rows)}, ", ");
  chart.caption =
      cat("From ", gb_per_s(first.bytes_per_second), " (", bars.bars.front().name, ") down to ",
          gb_per_s(rows.back()->bytes_per_second), " (", bars.bars.back().name, ").");
  chart.conditions = "Each bar is from its own run.";
  chart.drawing = bars;
  return chart;
}

}  // namespace

Table machines_table(const std::vector<Machine>& machines) {
  Table table = {{"Machine", "Peak", "Fastest add", "Fastest sum", "Tuned sum against CUB"}};
  for (const Machine& machine : machines) {
    double peak = 0;
    int threads = 0;
    for (const Run* run : machine.runs) {
      peak = std::max(peak, run->peak_bytes_per_second);
      threads = std::max(threads, run->cpu_threads);
    }
    const std::string cpu = joined({machine.gpu.empty() ? "no GPU" : machine.cpu,
                                    threads > 0 ? counted(threads, "thread") : ""},
                                   ", ");
    table.rows.push_back({cat(machine.label(), "\n", cpu), peak > 0 ? gb_per_s(peak) : "",
                          headline_cell(headline_of(machine, "add")),
                          headline_cell(headline_of(machine, "sum")), cub_cell(machine)});
  }
  return table;
}

Charts machines_compared(const std::vector<Machine>& machines) {
  Charts charts;
  for (const char* job : {"add", "sum"}) {
    std::vector<Headline> headlines;
    for (const Machine& machine : machines) {
      if (const Headline headline = headline_of(machine, job); headline.run != nullptr)
        headlines.push_back(headline);
    }
    std::stable_sort(headlines.begin(), headlines.end(), [](const Headline& a, const Headline& b) {
      return a.best->bytes_per_second > b.best->bytes_per_second;
    });
    if (headlines.size() > 1) charts.push_back(comparison_of(headlines, job));
  }
  return charts;
}

}  // namespace warpup::report
