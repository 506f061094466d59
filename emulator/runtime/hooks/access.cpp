#include "emulator/runtime/hooks/access.hpp"

#include "emulator/runtime/screen/screen.hpp"

namespace warpup_emu {
namespace {

const LocalArray* checked_local_array(uintptr_t address, size_t bytes, Access access,
                                      uintptr_t caller) {
  if (!local_slots.contains(address)) return nullptr;
  const LocalArray& array = local_array_at(address);
  if (!array.live.contains(address, bytes))
    fail_outside_array(array, {address, bytes}, access, caller);
  return &array;
}

[[gnu::noinline]] void access_in_kernel(GpuThread& thread, uintptr_t address, size_t bytes,
                                        Access access, uintptr_t caller) {
  Launch& launch = *running;
  if (launch.thread_locals.contains(address))
    return kernel_windows().open_wide(address, launch.thread_locals);
  const LocalArray* array = checked_local_array(address, bytes, access, caller);
  const bool is_own_array = array != nullptr && array->owner == Owner::kernel;
  if (is_own_array || launch.stacks.contains(address)) {
    kernel_windows().open_wide(address, is_own_array ? array->live : launch.stacks);
    if (!launch.checks_bounds_only) watch_for_unset_values(address, bytes, access, caller);
  } else if (launch.checks_bounds_only) {
    check_bounds(thread, address, bytes, access, caller);
  } else if (launch.screen != nullptr) {
    screen_access(thread, address, bytes, access, caller);
  } else {
    device_access(thread, address, bytes, access, caller);
  }
}

// What the host can use freely around an address that is in no buffer.
void open_ordinary_memory(uintptr_t address, const LocalArray* array) {
  constexpr size_t kSpan = size_t{1} << kWindowBits;
  const Range around = array != nullptr ? array->live : Range{address / kSpan * kSpan, kSpan};
  const Window& window = context.windows[window_number(address)];
  if (window.write_end == around.end() || !may_open_host_window()) return;
  const RuntimeLock lock;
  if (!has_registered_memory || !has_buffer_in(around))
    open_host_window(address, {around.begin, around.end(), around.end(), 0, {}, {}, {}, {}});
}

[[gnu::noinline]] void access_on_host(uintptr_t address, size_t bytes, Access access,
                                      uintptr_t caller) {
  const LocalArray* array = checked_local_array(address, bytes, access, caller);
  if (context.has_unset_read) follow_unset_read({address, bytes}, access);
  Region* known = context.windows[window_number(address)].region;
  if (known != nullptr && known->live.contains(address, bytes) && is_write(access)) {
    note_set(*known, address - known->base(), bytes);
  } else if (arena.contains(address) || has_registered_memory) {
    host_access(address, bytes, access, caller);
  }
  if (!arena.contains(address)) open_ordinary_memory(address, array);
  if (is_bounds_only) return;
  if (context.team_member != nullptr && (array == nullptr || array->owner == Owner::host))
    team_access(address, bytes, access, caller);
  watch_for_unset_values(address, bytes, access, caller);
}

}  // namespace

[[gnu::noinline]] void check_access(uintptr_t address, size_t bytes, Access access,
                                    uintptr_t caller) {
  context.accessing_from = 0;
  GpuThread* thread = context.gpu_thread;
  const Window& window = context.windows[window_number(address)];
  if (thread == nullptr) {
    // The first write to each word from malloc comes here.
    const bool only_sets_a_word = access == Access::write && bytes == 4 &&
                                  window.region == nullptr && address >= window.begin &&
                                  address + 3 < window.write_end;
    return only_sets_a_word && !has_unset_bytes ? forget_unset_word(address)
                                                : access_on_host(address, bytes, access, caller);
  }
  Region* known = window.region;
  if (known == nullptr || !known->live.contains(address, bytes))
    return access_in_kernel(*thread, address, bytes, access, caller);
  if (running->checks_bounds_only)
    return use_within_bounds(*thread, *known, address, bytes, access, caller);
  screen_access(*thread, *known, address, bytes, access, caller);
}

}  // namespace warpup_emu
