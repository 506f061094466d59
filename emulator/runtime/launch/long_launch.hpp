// What is done now and then while a launch runs: calling more workers, printing the faults that are
// already certain, and showing that the check is still alive.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// The full checks take about a tenth of a second for this many steps.
constexpr uint64_t kStepsOfLongLaunch = 20'000'000;

// Call this after each block, and after each slice of steps within one.
void watch_long_launch(Launch& launch);

// After an error the verdict is settled. The check goes on for a few seconds, to find what else is
// wrong, and then ends the program. One worker runs those launches, so that it always ends at one
// place.
bool stops_soon();
void note_steps_after_error(uint64_t steps);

// grid.cpp. Other workers start on the blocks that are left.
void call_for_help(Launch& launch);

}  // namespace warpup_emu
