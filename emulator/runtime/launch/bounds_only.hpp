// A quicker way to run, for sizes that would take minutes to check in full. Each access is checked
// against the bounds of its buffer, and nothing is remembered about it, so there are no reports of
// races or of unset values. A launch can also run only a sample of its blocks.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// An instruction's last access near an address. Its next one there is nearly always in that buffer.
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

// These two stand in for the ends of slices in steps.cpp.
void end_bounds_only_slice(uint64_t steps, uintptr_t caller);
void end_bounds_only_host_slice(uintptr_t caller);

inline Sample sample = Sample::everything;

// The block to run after this one. It is past the grid's end after the last.
uint64_t next_block(const Launch& launch, uint64_t block);

}  // namespace warpup_emu
