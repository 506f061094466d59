#include "tools/bench/timer_check.hpp"

#include <algorithm>

#include "common/core/program.hpp"
#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/bench/steps.hpp"
#include "tools/inside/profiler_output.hpp"
#include "tools/inside/toolkit.hpp"

namespace warpup::bench {
namespace {

struct Probe {
  const char *lesson, *row;
  double least_seconds;  // at the card's peak, which sets the size
  double bytes_an_element;
  std::vector<std::string> other_rows;
};

report::Timed time_by_the_kit(const Probe& probe, uint64_t n) {
  std::vector<std::string> arguments = {"--n", cat(n)};
  for (const std::string& row : probe.other_rows)
    arguments.insert(arguments.end(), {"--skip", row});
  const StepResult result = run_step(probe.lesson, arguments);
  const report::Rows rows = result.run ? sweep_of(*result.run, probe.row, "float") : report::Rows{};
  if (rows.empty()) throw Refusal(kCannotRun, cat("solution ", probe.lesson, " gave no time."));
  return *rows.front();
}

// The row's launches together.
double time_by_the_profiler(const std::string& ncu, const Probe& probe, uint64_t n) {
  const LessonFiles lesson = find_lesson(probe.lesson);
  const inside::Plan plan = inside::ask_for_plan(
      {lesson, lesson.solution, program_of(probe.lesson), ""}, "profile", {cat("--n=", n)});
  if (plan.rows.empty() || plan.rows.front().arguments.empty())
    throw Refusal(kCannotRun, cat("solution ", probe.lesson, " has no row to profile."));
  const ScratchFolder scratch;
  const std::string report = scratch.file("timer.ncu-rep");
  std::vector<std::string> command = {ncu, "--clock-control", "none", "--export", report};
  for (const std::string& option : inside::options_for_figures()) command.push_back(option);
  command.push_back(program_of(probe.lesson));
  for (const std::string& argument : plan.rows.front().arguments) command.push_back(argument);
  const std::string trouble = inside::profiler_trouble(inside::run_tool(command));
  if (!trouble.empty()) throw Refusal(kCannotRun, trouble);

  double seconds = 0;
  for (const inside::Launch& launch :
       inside::read_launches(inside::run_tool(inside::command_for_csv(ncu, report)).output))
    seconds += launch.seconds.value_or(0);
  if (seconds <= 0) throw Refusal(kCannotRun, "Nsight Compute's report has no duration.");
  return seconds;
}

}  // namespace

TimerChecks check_timer(double peak_bytes_per_second) {
  const std::string ncu = inside::find_toolkit_program("ncu");
  if (ncu.empty()) throw Refusal(kCannotRun, "Nsight Compute (ncu) is not installed.");
  const std::vector<std::string> other_adds = {"CPU", "block", "tuned", "cub"};
  const std::vector<std::string> other_sums = {"CPU",    "tree",  "launches", "reads",
                                               "atomic", "loads", "tuned",    "cub"};
  // Events take a few microseconds of their own, so the shortest kernels are the hardest test.
  TimerChecks found;
  for (const Probe& probe : {Probe{"06", "grid", 400e-6, 12, other_adds},
                             Probe{"14", "shuffles", 400e-6, 4, other_sums}}) {
    const auto n =
        static_cast<uint64_t>(probe.least_seconds * peak_bytes_per_second / probe.bytes_an_element);
    const report::Timed timed = time_by_the_kit(probe, n);
    const TimerCheck check = {timed.seconds, time_by_the_profiler(ncu, probe, timed.n)};
    found.checks.push_back(check);
    found.printed += cat("Solution ", probe.lesson, ", \"", probe.row,
                         "\", n = ", short_size(timed.n), ": ", duration(check.kit_seconds),
                         " by the kit, ", duration(check.profiler_seconds), " by Nsight Compute\n");
  }
  return found;
}

}  // namespace warpup::bench
