// Benchmarks repeat one launch hundreds of times. These are the two shortcuts for that.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// How many launches took each shortcut, for the summary.
struct Shortcuts {
  uint64_t exact_repeats = 0;
  uint64_t bounds_only = 0;
};

// False for lessons, for --counters and for --full.
bool may_take_shortcuts();

// remembered_launches.cpp. The same kernel, with the same arguments and the same data, must give
// the same results and the same verdict again. Such a launch need not run.
void remember_launch(const Launch& screened);
// Returns true if the buffers now hold the launch's results.
bool repeat_from_memory(const Grid& grid);

// late_repeats.cpp. The full checks are slow. Once they have had their share of time, a launch like
// one that they have seen is checked for bounds only.
bool is_late_repeat(const Grid& grid);
void note_unscreened_launch(const Launch& launch, bool had_new_errors);

}  // namespace warpup_emu
