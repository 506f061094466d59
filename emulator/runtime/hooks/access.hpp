// The compiler plants a call to a hook before each memory access of checked code. Every such hook
// calls on_access(), which passes the access to the checks that apply to it.
#pragma once

#include "emulator/runtime/checks/unset_values.hpp"
#include "emulator/runtime/launch/bounds_only.hpp"
#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/memory/local_arrays.hpp"

namespace warpup_emu {

void device_access(GpuThread& thread, uintptr_t address, size_t bytes, Access access,
                   uintptr_t caller);
void host_access(uintptr_t address, size_t bytes, Access access, uintptr_t caller);
void team_access(uintptr_t address, size_t bytes, Access access, uintptr_t caller);

[[gnu::always_inline]] inline void on_access(const volatile void* pointer, size_t bytes,
                                             Access access, uintptr_t caller) {
  const uintptr_t address = address_of(pointer);
  if (is_bounds_only) {
    const bool is_checked =
        context.gpu_thread == nullptr
            ? arena.contains(address)
            : !running->stacks.contains(address) && !running->thread_locals.contains(address);
    if (is_checked) check_bounds(address, bytes, access, caller);
    return;
  }
  GpuThread* thread = context.gpu_thread;
  if (thread != nullptr && running->thread_locals.contains(address)) return;
  Owner owner = Owner::host;
  if (local_slots.contains(address)) {
    const LocalArray& array = local_array_at(address);
    if (!array.live.contains(address, bytes))
      fail_outside_array(array, {address, bytes}, access, caller);
    owner = array.owner;
  }
  if (thread != nullptr) {
    if (owner != Owner::kernel && !running->stacks.contains(address))
      return device_access(*thread, address, bytes, access, caller);
  } else {
    if (context.has_unset_read) follow_unset_read({address, bytes}, access);
    if (arena.contains(address) || has_registered_memory)
      host_access(address, bytes, access, caller);
    if (context.team_member != nullptr && owner == Owner::host)
      team_access(address, bytes, access, caller);
  }
  watch_for_unset_values(address, bytes, access, caller);
}

// These explain an access that is in no live buffer, or in a buffer that belongs to the other side.
Fault bad_device_address(const GpuThread& thread, const Site& site, uintptr_t address, size_t bytes,
                         Access access);
Fault bad_host_address(SiteId site, uintptr_t address, size_t bytes, Access access);

// Reports a fault that ends the launch if a kernel is running, and otherwise ends the program.
[[noreturn]] void fail_here(cudaError_t error, const Fault& fault);
// The thread that is running, or "the host".
std::string current_actor();

// Returns an earlier access to these bytes that conflicts with a new one and may still be running,
// or null.
const Stamp* find_unfinished(const Region& region, size_t offset, size_t bytes, bool writes,
                             const FinishedWork& finished);

// inspect.cpp
inline bool is_tracing = false;
void add_to_trace(const Launch& launch, const RegionAccess& touched);

}  // namespace warpup_emu
