// What asynchronous copies and arrival barriers call in the emulator's runtime library.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "../for_editors.h"

WARPUP_BEGIN_BOTH_SIDES

namespace warpup_emu {

// Starts one copy of 4, 8 or 16 bytes from global to shared memory. Only `bytes_read` of them come
// from the source, and the others are 0.
void start_copy(void* to, const void* from, size_t bytes, size_t bytes_read);
// Starts this thread's share of a copy of any size, which `threads` threads make together. The
// program has promised that both addresses and the size are multiples of `alignment`.
void start_share_of_copy(void* to, const void* from, size_t bytes, size_t alignment, size_t rank,
                         size_t threads);
// Makes one group of the copies that this thread has started since its last group.
void commit_copies();
// Waits for this thread's groups of copies, except for the newest ones.
void wait_for_copies(size_t groups_left_out);

// A barrier is known by the address of this word. The runtime keeps its state.
using BarrierWord = uint64_t;
void init_barrier(BarrierWord* barrier, ptrdiff_t expected);
// Returns the phase in which the thread has arrived. One that `leaves` is not expected again.
uint64_t arrive_at_barrier(const BarrierWord* barrier, ptrdiff_t count, bool leaves);
// The barrier's current phase includes all the copies that this thread has started.
void tie_copies_to_barrier(const BarrierWord* barrier);
// The phase that is running, or else the one before, whichever is odd or even as asked.
uint64_t phase_with_parity(const BarrierWord* barrier, bool is_odd);
// Returns whether the phase has ended. If it `blocks`, it returns only once that is so.
bool wait_for_phase(const BarrierWord* barrier, uint64_t phase, bool blocks);

}  // namespace warpup_emu

WARPUP_END_BOTH_SIDES
