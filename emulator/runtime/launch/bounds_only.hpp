// A quicker way to run, for sizes that would take minutes to check in full. Each access is checked
// against the bounds of its buffer, and nothing is remembered about it, so there are no reports of
// races or of unset values. A launch can also run only a sample of its blocks.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// Remembers the buffer that an instruction last used near an address, because its next access there
// is nearly always in the same buffer.
struct LastAccess {
  const Region* buffer;
  uintptr_t address;
};
inline std::array<LastAccess, 4096> last_accesses{};
inline LastAccess& last_access_near(uintptr_t address, uintptr_t caller) {
  return last_accesses[(caller + (address >> 26) * 61) % last_accesses.size()];
}

void check_bounds_slowly(uintptr_t address, size_t bytes, Access access, uintptr_t caller);

[[gnu::always_inline]] inline void check_bounds(uintptr_t address, size_t bytes, Access access,
                                                uintptr_t caller) {
  // Atomic and volatile accesses may be part of a wait for another thread.
  const bool is_plain = access == Access::read || access == Access::write;
  LastAccess& last = last_access_near(address, caller);
  if (!is_plain || last.buffer == nullptr || !last.buffer->live.contains(address, bytes))
    return check_bounds_slowly(address, bytes, access, caller);
  // Threads run one after another, so a grid-stride loop would miss the CPU's cache at every step.
  constexpr uintptr_t kStepsAhead = 4;
  const uintptr_t ahead = address + kStepsAhead * (address - last.address);
  last.address = address;
  __builtin_prefetch(bytes_at(last.buffer->live.contains(ahead) ? ahead : address));
}

// The size of the job that is running, from expect_work().
inline uint64_t expected_elements = 0;
inline Sample sample = Sample::everything;

// Returns the block to run after this one. After the last block, that is a number past the grid's
// end.
uint64_t next_block(const Launch& launch, uint64_t block);

}  // namespace warpup_emu
