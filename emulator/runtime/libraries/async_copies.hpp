// What the rest of the runtime needs of asynchronous copies and arrival barriers, beyond what
// programs call.
#pragma once

#include "emulator/runtime/launch/launch.hpp"
#include "warpup_emu/async/abi.h"

namespace warpup_emu {

// Completes the copies that are tied to the phases of this barrier before `phase`.
void land_copies_of_barrier(uintptr_t barrier, uint64_t phase, uintptr_t caller);
void tie_copies(const GpuThread& thread, uintptr_t barrier, uint64_t phase);

// PTX's `bar.sync number, threads`, or `bar.arrive` if the thread does not wait.
void use_named_barrier(unsigned number, unsigned threads, bool waits);

// Checks an access that the counters must not see, because a GPU makes no load or store for it.
void announce_uncounted(Range range, Access access, uintptr_t caller);

// Ends the launch unless the address is a multiple of `alignment`. `what` is what the thread does.
void require_alignment(uintptr_t address, size_t alignment, const char* what, uintptr_t caller);

}  // namespace warpup_emu
