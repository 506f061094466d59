// Local arrays are moved off the stack, each into a wide slot of its own, so that an overrun is
// seen even through a pointer. An array keeps its slot until its function returns.
#pragma once

#include <optional>

#include "emulator/runtime/memory/shadow.hpp"

namespace warpup_emu {

enum class Owner : uint8_t { host, team_member, kernel };

struct LocalArray {
  Range live;  // empty once its function has returned
  const void* on_stack;
  const char* name;
  size_t element_size;
  SiteId declared_at;
  uint32_t call_depth;
  LocalArray* older;  // on the same call stack, or in the list of free slots
  Owner owner;
};

constexpr size_t kSlotBytes = size_t{16} << 20;
inline Range local_slots{};
inline std::array<LocalArray, size_t{128} << 10> local_arrays{};

// The address must be in `local_slots`.
inline const LocalArray& local_array_at(uintptr_t address) {
  return local_arrays[(address - local_slots.begin) / kSlotBytes];
}

[[noreturn]] void fail_outside_array(const LocalArray& array, Range range, Access access,
                                     uintptr_t caller);

// Frees the slots of the function that is returning.
void release_local_arrays(CallStack& calls);

}  // namespace warpup_emu
