#include "emulator/runtime/streams/bulk_access.hpp"

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/report/describe.hpp"
#include "emulator/runtime/streams/buffer_order.hpp"

namespace warpup_emu {
namespace {

void record(Shadow& shadow, size_t offset, size_t bytes, const Stamp& stamp,
            const FinishedWork& finished) {
  const bool writes = is_write(stamp.access());
  shadow.fit(offset, bytes);
  (writes ? shadow.has_writes : shadow.has_latest) = true;
  for (size_t cell = shadow.first_cell(offset); cell < shadow.end_cell(offset, bytes); ++cell) {
    Stamp& slot = writes ? shadow.write(cell) : shadow.latest(cell);
    if (!writes && slot.serial != stamp.serial && !finished.covers(slot.serial)) {
      shadow.distant(cell) = slot;
      shadow.has_distant = true;
    }
    slot = stamp;
  }
}

}  // namespace

bool use_bytes(Region& region, size_t offset, size_t bytes, Access access,
               const Operation& operation, const FinishedWork& finished) {
  if (region.is_freed) {
    report({"use-after-free", operation.site,
            cat(operation.name, " uses ", describe_region(region), ", after it was freed"),
            "free a buffer only after its last use", region_notes(region)});
    return false;
  }
  if (!is_read(access)) region.fingerprint.reset();
  if (is_bounds_only || bytes == 0) return true;
  if (region.last_user != operation.first_serial) {
    if (const auto fault = begin_use(region, operation, finished)) report(*fault);
  }
  const bool all_is_finished = finished.first_unfinished() >= operation.first_serial;
  const Stamp* earlier = all_is_finished
                             ? nullptr
                             : find_unfinished(region, offset, bytes, is_write(access), finished);
  if (earlier != nullptr && earlier->serial != operation.first_serial) {
    report(unordered_fault(operation.name, operation.site, is_write(access),
                           describe_region(region), *earlier));
  }
  // A late upload leaves its record only if it is overtaken: see buffer_order.cpp.
  if (!operation.holds_up_everything && !operation.is_late_upload) {
    record(region.shadow, offset, bytes,
           make_stamp(operation.first_serial, 0, operation.site, 0, access), finished);
  }
  return true;
}

}  // namespace warpup_emu
