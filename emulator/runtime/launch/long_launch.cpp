#include "emulator/runtime/launch/long_launch.hpp"

#include <cstdio>
#include <ctime>

#include "emulator/runtime/launch/repeats.hpp"
#include "emulator/runtime/report/out_of_memory.hpp"
#include "emulator/runtime/screen/screen.hpp"

namespace warpup_emu {
namespace {

void show_progress(const Launch& launch) {
  static time_t next_time = std::time(nullptr) + 3;
  if (std::time(nullptr) < next_time || the<ReportState>().has_sink) return;
  next_time = std::time(nullptr) + 10;
  std::fputs(cat("warpup: still running ", launch.operation.name, ", at block ",
                 with_commas(launch.block.index), " of ", with_commas(launch.counts.blocks),
                 "; a smaller size finds the same faults\n")
                 .c_str(),
             stderr);
}

// Returns false if the try has been given up.
bool watch_screen(Launch& launch, Screen& screen) {
  constexpr uint64_t kStepsWorthHelp = 40'000;
  // Which block makes a fault first must not be a matter of chance.
  if (launch.findings.has_errors() && !screen.keep_order()) screen.give_up(Setback::needs_order);
  if (screen.setback != Setback::none) return false;
  if (!screen.has_crew && !screen.keeps_order && launch.steps() > kStepsWorthHelp &&
      screen.next_block < launch.counts.blocks)
    call_for_help(launch);
  return true;
}

// Whether an unset value does harm shows in a replay up to the end of this block.
void judge_unset_reads_so_far(Launch& launch) {
  if (context.gpu_thread != nullptr || !launch.unset_reads.any() ||
      !launch.replay.has_checkpoint() || launch.steps() < launch.next_early_replay)
    return;
  launch.next_early_replay = 16 * launch.steps();
  launch.unset_reads.judge(launch, launch.replay.finish(launch));
  if (launch.findings.has_unset_reads()) launch.findings.report_all();
}

}  // namespace

void watch_long_launch(Launch& launch) {
  if (launch.screen != nullptr && !watch_screen(launch, *launch.screen)) {
    if (context.gpu_thread != nullptr) abandon_launch(cudaErrorUnknown);
    return;
  }
  if (launch.steps() < kStepsOfLongLaunch || launch.worker != 0 || the<ReportState>().muted ||
      launch.failure != cudaSuccess)
    return;
  const int errors_before = the<ReportState>().errors;
  if (launch.steps() >= launch.next_report) {
    launch.next_report = launch.steps() + kStepsOfLongLaunch;
    launch.findings.report_certain(launch.unset_reads.any());
    show_progress(launch);
    if (!is_bounds_only) exit_if_memory_is_nearly_gone();
  }
  if (!launch.checks_bounds_only && !launch.grid.is_cooperative) judge_unset_reads_so_far(launch);
  // The verdict is settled now, and the full checks could take minutes more.
  if (the<ReportState>().errors > errors_before && launch.screen == nullptr && may_take_shortcuts())
    launch.checks_bounds_only = true;
}

}  // namespace warpup_emu
