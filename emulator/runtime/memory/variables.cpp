// Storage for __shared__, __device__, __constant__ and __managed__ variables.

#include <cstring>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/memory/program_image.hpp"

namespace warpup_emu {
namespace {

struct Variables {
  std::map<uintptr_t, Region*> by_initial_value;
};

// Each thread has its own copy of a first value that needs another variable's address.
uintptr_t key_of(const void* initial) {
  const Range own = thread_local_storage();
  return address_of(initial) - (own.contains(address_of(initial)) ? own.begin : 0);
}

Region& declare(const char* name, size_t bytes, ElementType type, Space space, SiteId site) {
  Region& region = allocate(bytes, space, site);
  region.name = name;
  region.type = type;
  region.is_variable = true;
  return region;
}

}  // namespace

// Each worker asks for storage of its own. It runs one block at a time, so those can share it.
void* shared_storage(const char* name, size_t bytes, ElementType type) {
  const RuntimeLock lock;
  return bytes_at(declare(name, bytes, type, Space::shared, site_at(WARPUP_CALLER).id).base());
}

Region& dynamic_shared_region() {
  static thread_local Region* region = nullptr;
  if (region != nullptr) return *region;
  const RuntimeLock lock;
  region = &declare("", kOptInSharedBytes, {}, Space::shared, 0);
  region->is_dynamic_shared = true;
  return *region;
}

void* dynamic_shared_storage(const char* name, ElementType type) {
  const RuntimeLock lock;
  Region& region = dynamic_shared_region();
  // All such declarations are the same memory, so a name is right only while there is one.
  const bool is_first = region.allocated_at == 0 && region.name.empty();
  if (is_first || region.name == name) {
    region.name = name;
    region.allocated_at = is_first ? site_at(WARPUP_CALLER).id : 0;
    region.type = is_first || region.type.size == type.size ? type : ElementType{};
  } else {
    region.name = "extern __shared__";
    region.allocated_at = 0;
    region.type = {};
  }
  return bytes_at(region.base());
}

void* variable_storage(const char* name, const void* initial, size_t bytes, ElementType type,
                       Placement placement) {
  const RuntimeLock lock;
  Region*& region = the<Variables>().by_initial_value[key_of(initial)];
  if (region == nullptr) {
    const Space space = placement == Placement::device     ? Space::device
                        : placement == Placement::constant ? Space::constant
                                                           : Space::managed;
    region = &declare(name, bytes, type, space, 0);
    std::memcpy(bytes_at(region->base()), initial, bytes);
    note_set(*region, 0, bytes);
  }
  return bytes_at(region->base());
}

}  // namespace warpup_emu
