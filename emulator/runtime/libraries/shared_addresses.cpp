#include "emulator/runtime/libraries/shared_addresses.hpp"

#include <algorithm>

#include "emulator/runtime/memory/local_arrays.hpp"
#include "warpup_emu/ptx.h"

namespace warpup_emu {
namespace {

// Array number i, from 0, starts at (i + 1) times this. So an XOR of low bits does what it does on
// a GPU, and an overrun in either direction still leads back to its array.
constexpr uint64_t kSharedStretch = uint64_t{1} << 20;

}  // namespace

Region* shared_array_near(uintptr_t address) {
  auto& arrays = running->block.extras.shared_arrays;
  for (Region* array : arrays) {
    if (array->live.contains(address)) return array;
  }
  Region* region = region_near(address);
  if (region == nullptr || region->space != Space::shared) return nullptr;
  if (std::find(arrays.begin(), arrays.end(), region) == arrays.end()) arrays.push_back(region);
  return region;
}

// A pointer to other memory has no such address. That is a fault only if the result is used.
size_t shared_address_of(const void* pointer) {
  current_thread(WARPUP_CALLER);
  const Region* array = shared_array_near(address_of(pointer));
  if (array == nullptr) return 0;
  const auto& arrays = running->block.extras.shared_arrays;
  const auto number =
      static_cast<size_t>(std::find(arrays.begin(), arrays.end(), array) - arrays.begin());
  return static_cast<uint32_t>((number + 1) * kSharedStretch + address_of(pointer) - array->base());
}

uintptr_t generic_address_of(uint64_t shared_address, uintptr_t caller) {
  const auto& arrays = running->block.extras.shared_arrays;
  const uint64_t stretch = (shared_address + kSharedStretch / 2) / kSharedStretch;
  if (stretch >= 1 && stretch <= arrays.size())
    return arrays[stretch - 1]->base() + shared_address - stretch * kSharedStretch;
  // A GPU ignores the upper bits, so a whole pointer works there too.
  if (shared_array_near(shared_address) != nullptr) return shared_address;
  fail_launch(cudaErrorIllegalAddress,
              {"out-of-bounds", site_at(caller).id,
               cat(running->who(*context.gpu_thread), " uses ", shared_address,
                   " as an address of shared memory, and no shared array is there"),
               "get such an address from __cvta_generic_to_shared, with a pointer into a "
               "__shared__ array; a cast of the pointer is not enough. What you add to it is in "
               "bytes"});
}

void* pointer_to_shared(size_t shared_address) {
  current_thread(WARPUP_CALLER);
  return bytes_at(generic_address_of(shared_address, WARPUP_CALLER));
}

MemorySpace memory_space_of(const void* pointer) {
  current_thread(WARPUP_CALLER);
  const uintptr_t address = address_of(pointer);
  if (local_slots.contains(address) || running->stacks.contains(address)) return MemorySpace::local;
  const Region* region = region_near(address);
  if (region != nullptr && region->space == Space::shared) return MemorySpace::shared;
  return region != nullptr && region->space == Space::constant ? MemorySpace::constant
                                                               : MemorySpace::global;
}

}  // namespace warpup_emu
