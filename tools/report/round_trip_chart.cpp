// The parts of lesson 08's round trip, end to end.

#include <array>

#include "common/view/units.hpp"
#include "support/text.hpp"
#include "tools/report/charts.hpp"

namespace warpup::report {
namespace {

const Timed* row_at(const Run& run, const std::string& name, uint64_t n) {
  for (const Timed* row : sweep_of(run, name, "float")) {
    if (row->n == n) return row;
  }
  return nullptr;
}

struct Trip {
  std::string memory;
  std::array<const Timed*, 3> parts;  // upload, kernel and download
};

// Those whose three parts all ran at this very size.
std::vector<Trip> trips_at(const Run& run, uint64_t n) {
  std::vector<Trip> trips;
  for (const std::string memory : {"pageable", "pinned"}) {
    const Trip trip = {memory,
                       {row_at(run, "upload, " + memory, n), row_at(run, "kernel", n),
                        row_at(run, "download, " + memory, n)}};
    if (trip.parts[0] && trip.parts[1] && trip.parts[2]) trips.push_back(trip);
  }
  return trips;
}

// The sizes that have the most trips.
std::vector<uint64_t> trip_sizes(const Run& run) {
  std::array<std::vector<uint64_t>, 3> by_trips;
  for (const Timed* kernel : sweep_of(run, "kernel", "float"))
    by_trips.at(trips_at(run, kernel->n).size()).push_back(kernel->n);
  return by_trips[2].empty() ? by_trips[1] : by_trips[2];
}

}  // namespace

Charts round_trip(const Machine& machine) {
  const Source source = choose_run(machine, "08-transfers", [](const Run& run) {
    const std::vector<uint64_t> sizes = trip_sizes(run);
    return sizes.size() * trips_at(run, usual_size(sizes)).size();
  });
  if (source.run == nullptr) return {};
  const Run& run = *source.run;
  const uint64_t n = usual_size(trip_sizes(run));

  Chart chart = new_chart(machine, source, "round-trip", "The parts of a round trip");
  chart.subtitle = cat("the add of ", elements_words(n, "float"), ", each part timed alone");
  chart.table.headings = {"memory", "upload", "kernel", "download", "their total", "timed whole"};
  Bars bars = {{"time", Axis::seconds}, {"total", "kernel"}};
  bars.legend = {{"upload", kWine}, {"kernel", kGreen}, {"download", kOrange}};
  for (const auto& [memory, parts] : trips_at(run, n)) {
    const double total = parts[0]->seconds + parts[1]->seconds + parts[2]->seconds;
    const std::string share = percent(parts[1]->seconds / total);
    Bar bar = {"GPU, " + memory, {}, {duration(total), share}};
    Texts cells = {memory};
    for (size_t i = 0; i < parts.size(); ++i) {
      bar.pieces.push_back({parts[i]->seconds, bars.legend[i].second});
      cells.push_back(duration(parts[i]->seconds));
    }
    const Timed* whole = row_at(run, bar.name, n);
    cells.insert(cells.end(), {duration(total), whole != nullptr ? duration(whole->seconds) : ""});
    chart.table.rows.push_back(cells);
    chart.caption +=
        cat(chart.caption.empty() ? "From " : " From ", memory, " memory the parts add up to ",
            duration(total), ", of which the kernel is ", share, ".");
    bars.bars.push_back(bar);
    bars.x.cover(total);
  }
  if (const Timed* cpu = row_at(run, "CPU, all cores", n)) {
    bars.bars.push_back({cpu->name, {{cpu->seconds, kBlue}}, {duration(cpu->seconds), ""}});
    bars.x.cover(cpu->seconds);
    chart.table.rows.push_back({cpu->name, "", "", "", "", duration(cpu->seconds)});
    if (const Timed* pinned = row_at(run, "GPU, pinned", n))
      chart.caption +=
          cat(" Timed whole, the pinned trip ", speed_words({pinned, cpu}, "the CPU"), ".");
    chart.conditions = conditions_of(run, {cpu});
  }
  chart.drawing = bars;
  return {chart};
}

}  // namespace warpup::report
