#include "emulator/runtime/streams/bulk_access.hpp"

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/report/describe.hpp"
#include "emulator/runtime/streams/buffer_order.hpp"

namespace warpup_emu {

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
  if (!operation.holds_up_everything) {
    region.runs.record(offset, bytes,
                       make_stamp(operation.first_serial, 0, operation.site, 0, access), finished);
  }
  return true;
}

}  // namespace warpup_emu
