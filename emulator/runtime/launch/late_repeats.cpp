#include <map>
#include <tuple>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/launch/long_launch.hpp"
#include "emulator/runtime/launch/repeats.hpp"

namespace warpup_emu {
namespace {

struct CheckedLaunches {
  uint64_t count = 0;
  bool had_errors = false;
};

struct FullChecks {
  std::map<std::tuple<void (*)(void*), SiteId, uint64_t, uint64_t>, CheckedLaunches> by_shape;
  uint64_t steps = 0;
};

CheckedLaunches& launches_like(const Grid& grid) {
  const Operation& operation = grid.operation;
  return the<FullChecks>()
      .by_shape[{grid.run, operation.site, volume(operation.grid), volume(operation.block)}];
}

}  // namespace

bool may_take_shortcuts() {
  static const bool is_full = number_from_environment("WARPUP_EMU_FULL", 0) != 0;
  return !is_full && !wants_counts();
}

// A race between two launches needs both to be checked, so the first few always are.
bool is_late_repeat(const Grid& grid) {
  constexpr uint64_t kAlwaysChecked = 3, kStepsForFullChecks = 50 * kStepsOfLongLaunch;
  if (!may_take_shortcuts()) return false;
  const CheckedLaunches& earlier = launches_like(grid);
  const uint64_t steps = the<FullChecks>().steps;
  return earlier.had_errors ? steps > kStepsOfLongLaunch
                            : steps > kStepsForFullChecks && earlier.count >= kAlwaysChecked;
}

void note_unscreened_launch(const Launch& launch, bool had_new_errors) {
  if (!may_take_shortcuts()) return;
  CheckedLaunches& alike = launches_like(launch.grid);
  ++alike.count;
  alike.had_errors |= had_new_errors;
  the<FullChecks>().steps += launch.steps();
  the<Shortcuts>().bounds_only += launch.checks_bounds_only ? 1 : 0;
}

}  // namespace warpup_emu
