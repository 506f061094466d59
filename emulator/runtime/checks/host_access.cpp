// Checks one access by host code to memory that the emulator manages.

#include <algorithm>
#include <utility>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/report/describe.hpp"
#include "emulator/runtime/streams/host_functions.hpp"

namespace warpup_emu {
namespace {

// Loops tend to walk a few buffers at once.
Region* recent_region_at(uintptr_t address) {
  static std::array<Region*, 4> recent{};
  static size_t oldest = 0;
  for (Region* region : recent) {
    if (region != nullptr && region->live.contains(address)) return region;
  }
  Region* region = region_at(address);
  if (region != nullptr) recent[oldest++ % recent.size()] = region;
  return region;
}

// The window stays open until more work is queued, or a buffer is freed.
void open_window_on(Region& region, uintptr_t address) {
  const uintptr_t end = region.live.end();
  open_host_window(address, {region.base(), end, end, 0, {}, {}, {}, &region});
}

void check_for_queued_work(const Region& region, size_t offset, size_t bytes, Access access,
                           uintptr_t caller) {
  may_be_started_after(0);  // This must come before more host functions run.
  // What queued work touches is known only once it has run.
  run_queued_work();
  if (region.is_freed || access == Access::volatile_read) return;  // polling a mapped flag is right
  const Stamp* earlier =
      find_unfinished(region, offset, bytes, !is_read(access), finished_for_host());
  Site& site = site_at(caller);
  if (earlier == nullptr || may_be_started_after(earlier->serial) ||
      std::exchange(site.was_reported, true))
    return;
  report(unordered_fault("the host", site.id, !is_read(access),
                         describe_place(region, static_cast<long long>(offset), bytes), *earlier));
}

}  // namespace

const Stamp* find_unfinished(const Region& region, size_t offset, size_t bytes, bool writes,
                             const FinishedWork& finished) {
  if (const Stamp* stamp = region.runs.find_unfinished(offset, bytes, writes, finished))
    return stamp;
  const Shadow& shadow = region.shadow;
  if (finished.first_unfinished() > region.last_fully_checked) return nullptr;
  for (size_t cell = shadow.first_cell(offset); cell < shadow.end_cell(offset, bytes); ++cell) {
    for (const Stamp* stamp : {shadow.has_writes ? &shadow.write(cell) : nullptr,
                               shadow.has_latest ? &shadow.latest(cell) : nullptr,
                               shadow.has_distant ? &shadow.distant(cell) : nullptr}) {
      if (stamp != nullptr && (writes || !is_read(stamp->access())) &&
          !finished.covers(stamp->serial))
        return stamp;
    }
  }
  return nullptr;
}

void host_access(uintptr_t address, size_t bytes, Access access, uintptr_t caller) {
  const RuntimeLock lock;
  Region* region = recent_region_at(address);
  if (!arena.contains(address) && (region == nullptr || !region->live.contains(address, bytes)))
    return;
  if (region == nullptr || !region->is_visible_to_host() ||
      !region->live.contains(address, bytes)) {
    run_queued_work();
    report_if_not_a_kernel(false);
    report_and_exit(bad_host_address(site_at(caller).id, address, bytes, access));
  }
  if (is_bounds_only) return open_window_on(*region, address);
  if (region->space == Space::host) {
    (is_read(access) ? the<Counters>().host_bytes_read : the<Counters>().host_bytes_written) +=
        bytes;
    return;
  }
  const size_t offset = address - region->base();
  if (!host_has_waited_for_everything())
    check_for_queued_work(*region, offset, bytes, access, caller);
  if (region->is_freed) return;
  if (is_read(access)) {
    const size_t first = offset / 4 * 4;
    const size_t end = std::min((offset + bytes + 3) / 4 * 4, region->size);
    mark_unwritten_words(region->base() + first, *region, first, end - first);
  } else {
    note_set(*region, offset, bytes);
  }
  if (!wants_counts() && host_has_waited_for_everything()) open_window_on(*region, address);
  if (region->space == Space::managed)
    the<Counters>().pages_migrated_to_host += move_managed_pages(*region, offset, bytes, false);
}

}  // namespace warpup_emu
