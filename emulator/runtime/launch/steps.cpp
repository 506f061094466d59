// Counts steps, so that an endless loop becomes a report after the same work on every machine.

#include <algorithm>
#include <utility>

#include "emulator/runtime/launch/bounds_only.hpp"
#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/report/lifetime.hpp"

namespace warpup_emu {
namespace {

constexpr int64_t kSlice = 50'000;
constexpr uint32_t kHostSlice = 1U << 20;
// A loop that keeps comparing new values may run for this many budgets before the emulator gives
// up.
constexpr uint64_t kBudgetsForLongLoop = 20;

struct Steps {
  uint64_t default_budget = 500'000'000;
  uint64_t taken = 0;
  uint64_t host_limit = 0;
  uint64_t host_taken = 0;
  LoopWatch host_watch;
  long long skipped_cycles = 0;
};

[[noreturn]] void give_up(uintptr_t caller, uint64_t steps, const char* way_out) {
  report_and_exit({"unsupported", site_at(caller).id,
                   cat("this loop is still running after ", with_commas(steps),
                       " steps, and the emulator cannot tell whether it will end"),
                   cat("check that the loop's variable reaches its limit; if it does, ", way_out)});
}

// A thread that polls lets the others run. One that only computes is left to finish, as none would
// finish within the budget if all took turns. At half the budget it becomes the suspect: the others
// get their turns after all, but until it gets on, their progress does not count.
void take_turns(Launch& launch, GpuThread& thread) {
  Block& block = launch.block;
  if (block.suspect == nullptr &&
      launch.loop_watch.steps_with_nothing_new() > launch.step_budget / 2)
    block.suspect = &thread;
  if (thread.polled == 0 && block.suspect == nullptr) return;
  yield(thread);
  if (block.suspect != &thread) return;
  launch.made_progress = false;
  steps_left_in_slice = kSlice;
}

}  // namespace

uint64_t step_budget() { return setting("WARPUP_EMU_STEPS", the<Steps>().default_budget); }

void set_default_step_budget(uint64_t steps) { the<Steps>().default_budget = steps; }

void limit_host_steps(uint64_t steps) {
  the<Steps>().host_limit = steps;
  the<Steps>().host_taken = 0;
  the<Steps>().host_watch.reset();
}

long long steps_taken() {
  return static_cast<long long>(the<Steps>().taken) + kSlice - steps_left_in_slice;
}

// A thread that keeps reading the clock is waiting, so the clock runs ever faster for it.
long long read_clock() {
  constexpr long long kFastest = 250;
  the<Lifetime>().asked_for_a_time = true;
  const long long readings =
      context.gpu_thread != nullptr
          ? std::min<long long>(++context.gpu_thread->clock_readings, kFastest)
          : 0;
  the<Steps>().skipped_cycles += readings * readings * readings;
  return steps_taken() + the<Steps>().skipped_cycles;
}

void end_slice(uintptr_t caller) {
  Launch& launch = *running;
  if (launch.is_in_atomic) return;
  const auto taken = static_cast<uint64_t>(kSlice - std::exchange(steps_left_in_slice, kSlice));
  the<Steps>().taken += taken;
  if (is_bounds_only) return end_bounds_only_slice(taken, caller);
  if (!launch.replay.varies(Variation::Kind::none) &&
      steps_taken() > launch.replay.variation().last_step)
    fail_launch(cudaErrorLaunchTimeout, {});
  GpuThread& thread = *context.gpu_thread;
  const bool is_suspect = launch.block.suspect == &thread;
  if (std::exchange(launch.made_progress, false) &&
      (launch.block.suspect == nullptr || is_suspect)) {
    launch.block.suspect = nullptr;
    launch.loop_watch.reset();
    return;
  }
  LoopWatch& watch = launch.loop_watch;
  watch.add_steps(taken);
  if (launch.unset_reads.explains_long_loop(launch, watch.steps()))
    fail_launch(cudaErrorLaunchTimeout, {});
  if (watch.steps() > kBudgetsForLongLoop * launch.step_budget) {
    launch.findings.keep_unset_reads({});
    launch.findings.report_all();
    give_up(caller, kBudgetsForLongLoop * launch.step_budget,
            "check the program at a smaller size, or raise WARPUP_EMU_STEPS");
  }
  if (watch.steps_with_nothing_new() < launch.step_budget) return take_turns(launch, thread);

  const SiteId site = site_at(caller).id;
  const bool polls = thread.polled != 0;
  launch.stuck_polling = thread.polled;
  fail_launch(
      cudaErrorLaunchTimeout,
      {"stuck", polls ? thread.waiting_at : site,
       cat(launch.who(thread), " is still in this loop after ", with_commas(launch.step_budget),
           " steps in which its tests only compared the same values again"),
       polls ? "it waits for a value that no thread writes"
             : "check that the loop's variable changes and reaches its limit"});
}

void charge_host_for_launch() {
  constexpr uint32_t kStepsForALaunch = 5000;
  if (!is_bounds_only) context.host_steps -= std::min(context.host_steps, kStepsForALaunch);
}

void end_host_slice(uintptr_t caller) {
  if (is_bounds_only) return end_bounds_only_host_slice(caller);
  context.host_steps = kHostSlice;
  const RuntimeLock lock;
  auto& steps = the<Steps>();
  steps.host_taken += kHostSlice;
  const bool is_watched = steps.host_limit != 0 && steps.host_taken > steps.host_limit / 2;
  if (is_watched) steps.host_watch.add_steps(kHostSlice);
  if (is_watched && steps.host_taken > kBudgetsForLongLoop * steps.host_limit)
    give_up(caller, kBudgetsForLongLoop * steps.host_limit,
            "make it do less work for each element");
  if (is_watched && steps.host_watch.steps_with_nothing_new() > steps.host_limit / 2) {
    report_and_exit({"stuck", site_at(caller).id,
                     cat("this code is still running after ", with_commas(steps.host_limit),
                         " steps on a small input"),
                     "check that the loop's variable changes and reaches its limit"});
  }
  // A GPU would have got on with its work by now, and the host may be waiting for a sign of that.
  if (context.team_member == nullptr) run_queued_work();
}

}  // namespace warpup_emu
