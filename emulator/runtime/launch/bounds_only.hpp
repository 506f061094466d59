// A quicker way to run, for sizes that would take minutes to check in full. Each access is checked
// against the bounds of its buffer, and nothing is remembered about it, so there are no reports of
// races or of unset values. A launch can also run only a sample of its blocks.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// Checks an access by a GPU thread. The second form is for when its buffer has a window.
void check_bounds(GpuThread& thread, uintptr_t address, size_t bytes, Access access,
                  uintptr_t caller);
void use_within_bounds(GpuThread& thread, Region& region, uintptr_t address, size_t bytes,
                       Access access, uintptr_t caller);

// The size of the job that is running, from expect_work().
inline uint64_t expected_elements = 0;
inline Sample sample = Sample::everything;

// Returns the block to run after this one. After the last block, that is a number past the grid's
// end.
uint64_t next_block(const Launch& launch, uint64_t block);

}  // namespace warpup_emu
