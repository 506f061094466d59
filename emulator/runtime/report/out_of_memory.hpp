// A machine that runs out of memory is no fault of the program that is being checked.
#pragma once

namespace warpup_emu {

// For a crash handler. It returns unless an allocation has just failed for lack of memory.
void exit_if_crash_was_for_memory();
// The full checks take memory as they go. This stops them before the machine begins to swap.
void exit_if_memory_is_nearly_gone();

}  // namespace warpup_emu
