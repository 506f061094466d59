#include "common/run/measuring.hpp"

#include <omp.h>

#include <algorithm>

#include "common/run/host.hpp"
#include "common/run/verification.hpp"
#include "common/view/size.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

constexpr double kSlowestRunSeconds = 1;
constexpr double kGpuBudgetSeconds = 0.15;
constexpr double kQuickBudgetSeconds = 0.01;
constexpr double kCpuBudgetSeconds = 0.1;

// Goes around the row's own code, and not around making and checking its data. It sets the number
// of threads, and has the watchdog look out for an endless loop.
Watcher around_run(const Row& row, uint64_t n, Watchdog* watchdog) {
  return {[&row, n, watchdog] {
            omp_set_num_threads(row.threads != 0 ? row.threads : cpu_threads());
            if (watchdog != nullptr) watchdog->start(row, n);
          },
          [watchdog] {
            if (watchdog != nullptr) watchdog->finish();
            omp_set_num_threads(cpu_threads());
          }};
}

double wall_seconds(const Row& row, Trial& trial, int runs, const Watcher& around) {
  around.before();
  const double start = seconds_now();
  for (int run = 0; run < runs; ++run) trial.run();
  if (row.place == Place::gpu) device::wait();
  const double seconds = (seconds_now() - start) / runs;
  around.after();
  return seconds;
}

Timing time_on_cpu(const Row& row, Trial& trial, const Watcher& around) {
  // Reading the clock takes tens of nanoseconds, so short runs are timed in batches.
  constexpr double kShortestSample = 50e-6;
  const double once = std::max(wall_seconds(row, trial, 1, around), 1e-8);
  const int batch = static_cast<int>(kShortestSample / once) + 1;
  return sample_within(kCpuBudgetSeconds, [&] { return wall_seconds(row, trial, batch, around); });
}

Timing time_by_itself(Trial& trial, const Watcher& around) {
  around.before();
  const Timing timing = trial.time();
  around.after();
  return timing;
}

Timing time_on_gpu(const Row& row, Trial& trial, const Watcher& around) {
  const double budget = row.is_quick ? kQuickBudgetSeconds : kGpuBudgetSeconds;
  const auto sample = [&] {
    trial.rewind();
    around.before();
    const double seconds = device::time_cold([&] { trial.run(); });
    around.after();
    return seconds;
  };
  return sample_warmed_up(budget, sample);  // an idle card needs a moment to raise its clocks
}

// On the CPU nothing fences it off from the kit's own memory.
bool overruns_host_memory(const Check& check) {
  const auto is_overrun = [](const warpup_emu::Report& report) {
    return report.kind == "out-of-bounds";
  };
  return check.row->is_yours && check.row->place == Place::cpu &&
         std::any_of(check.reports.begin(), check.reports.end(), is_overrun);
}

}  // namespace

uint64_t size_within(const Row& row, uint64_t n, Patience patience,
                     const std::function<Case(uint64_t)>& inputs_at, Watchdog* watchdog) {
  uint64_t divisor = 1;
  while (n / divisor > patience.always_quick) divisor *= 10;
  for (; divisor > 1; divisor /= 10) {
    const std::unique_ptr<Trial> trial = row.prepare(inputs_at(n / divisor));
    const auto is_too_slow = [&] {
      trial->poison();
      if (row.place == Place::gpu) device::wait();
      return 10 * wall_seconds(row, *trial, 1, around_run(row, n / divisor, watchdog)) >
             patience.seconds;
    };
    if (!is_too_slow()) continue;
    if (is_too_slow()) break;  // twice, as a first run may be slow for other reasons
  }
  return n / divisor;
}

std::string Bench::excuse_for(const Row& row) const {
  if (options_.skips(row.name)) return "skipped";
  if (row.is_only_emulated) return "for the emulator only";
  if (row.place == Place::gpu && device::is_emulated()) return "needs a GPU";
  if (row.place == Place::gpu && gpu_has_failed_)
    return "not run, as the GPU stopped on an earlier row";
  // A student's row with no check of its own runs the code that their other rows do.
  const bool is_unchecked = row.is_yours && row.needs_real_gpu;
  for (const Check& check : results_.checks) {
    // The student's other rows may run the same code, on other numbers of threads.
    if (row.is_yours && overruns_host_memory(check)) return "not timed until it is right";
    if (check.row->name != row.name && !(is_unchecked && check.row->is_yours)) continue;
    if (!check.is_verified && !check.is_unsupported && !row.is_demonstration())
      return "not timed until it is right";
    if (!check.printed.empty()) return "not timed while it prints";
  }
  return "";
}

Case Bench::case_for(const Measurement& measurement, uint64_t n, bool is_exact) const {
  const Row& row = *measurement.row;
  return {n,
          measurement.type,
          options_.seed,
          is_exact,
          0,
          measurement.asked_n,
          row.tree_depth ? row.tree_depth(n) : 0};
}

void Bench::verify_awkward_sizes(Measurement& measurement) {
  const Row& row = *measurement.row;
  if (row.is_demonstration() ||
      std::find(verified_.begin(), verified_.end(), &row) != verified_.end())
    return;
  measurement.outcome = verify_cases(awkward_cases(row, options_.seed), [&](const Case& inputs) {
    return run_and_verify(row, *row.prepare(inputs), 2, around_run(row, inputs.n, &watchdog_));
  });
  if (measurement.outcome.kind == Outcome::right) verified_.push_back(&row);
}

// Climbs by tens towards the size asked for, and stops where the next run would take too long.
void Bench::verify_at_size(Measurement& measurement) {
  constexpr uint64_t kAlwaysQuick = 1'000'000;
  const Row& row = *measurement.row;
  if (row.times_itself) return;
  measurement.n = size_within(
      row, measurement.n, {kAlwaysQuick, kSlowestRunSeconds},
      [&](uint64_t n) { return case_for(measurement, n, true); }, &watchdog_);
  measurement.outcome =
      run_and_verify(row, *row.prepare(case_for(measurement, measurement.n, true)), 1,
                     around_run(row, measurement.n, &watchdog_));
}

// The second verification is of the very runs that were timed.
void Bench::time(Measurement& measurement) {
  const Row& row = *measurement.row;
  const std::unique_ptr<Trial> trial =
      row.prepare(case_for(measurement, measurement.n, !row.has_inexact_data));
  measurement.timing.reset();  // in case this round is the one that goes wrong
  trial->poison();
  const Watcher around = around_run(row, measurement.n, &watchdog_);
  const Timing timing = row.times_itself          ? time_by_itself(*trial, around)
                        : row.place == Place::gpu ? time_on_gpu(row, *trial, around)
                                                  : time_on_cpu(row, *trial, around);
  measurement.outcome = trial->verify();
  const bool may_have_time = measurement.outcome.kind == Outcome::right || row.is_demonstration();
  if (!may_have_time || timing.median <= 0) return;
  measurement.rounds.push_back(timing);
  measurement.timing = combine(measurement.rounds);
}

void Bench::measure(uint64_t n, Type type) {
  auto& all = results_.measurements;
  const size_t first = all.size();
  for (const Row& row : rows_) {
    const uint64_t size = row.fixed_n != 0 ? row.fixed_n : n;
    const bool is_done = std::any_of(all.begin(), all.end(), [&](const Measurement& old) {
      return old.row == &row && old.asked_n == size && old.type == type;
    });
    if (row.has_type(type) && size >= row.smallest_n && !is_done)
      all.push_back({&row, type, std::min(size, row.largest_n), size, {}, {}, ""});
  }

  // Step by step across the rows, so that they share each step's inputs.
  const auto for_each_row = [&](size_t begin, size_t end, const char* doing, auto step) {
    for (size_t i = begin; i < end; ++i) {
      Measurement& measurement = all[i];
      if (!measurement.timing && measurement.outcome.kind == Outcome::right)
        measurement.excuse = excuse_for(*measurement.row);
      if (!measurement.excuse.empty() || measurement.outcome.kind != Outcome::right) continue;
      current_ = measurement.row;
      progress_.show(cat(doing, " ", current_->table, ": ", current_->name,
                         " at n = ", short_size(measurement.asked_n)));
      try {
        step(measurement);
      } catch (const device::Failure& failure) {
        watchdog_.cancel();
        measurement.outcome = {Outcome::wrong, failure.what()};
        gpu_has_failed_ |= !current_->is_demonstration();
      }
    }
  };
  for (size_t begin = first, end = first; begin < all.size(); begin = end) {
    int rounds = 1;
    for (; end < all.size() && all[end].row->table == all[begin].row->table; ++end)
      rounds = std::max(rounds, all[end].row->rounds);
    for_each_row(begin, end, "verifying",
                 [&](Measurement& measurement) { verify_awkward_sizes(measurement); });
    for_each_row(begin, end, "verifying",
                 [&](Measurement& measurement) { verify_at_size(measurement); });
    for (int round = 0; round < rounds; ++round) {
      for_each_row(begin, end, "timing", [&](Measurement& measurement) {
        const Row& row = *measurement.row;
        if (round < row.rounds && (!row.is_demonstration() || row.times_itself)) time(measurement);
      });
    }
  }
  current_ = nullptr;
}

}  // namespace warpup
