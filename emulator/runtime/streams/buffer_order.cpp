#include "emulator/runtime/streams/buffer_order.hpp"

#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu {
namespace {

Fault before_allocation(const std::string& what, SiteId site, const Region& region) {
  return {"missing-sync",
          site,
          cat(what, " ", describe_region(region), ", which may not have been allocated yet"),
          "memory from cudaMallocAsync exists only once its stream has reached the allocation; use "
          "that stream, or record an event there and wait for it with cudaStreamWaitEvent",
          {{region.allocated_at, "the allocation was queued here, in another stream"}}};
}

}  // namespace

std::optional<Fault> begin_use(Region& region, const Operation& operation,
                               const FinishedWork& finished) {
  region.last_user = operation.first_serial;
  region.users.add(operation.stream, operation.first_serial);
  if (finished.covers(region.queued_allocation)) return std::nullopt;
  return before_allocation(operation.description() + " uses", operation.site, region);
}

bool follows_all_users(const Region& region, const FinishedWork& finished) {
  return finished.clock().one_missing_from(region.users) == 0;
}

void check_free(const Region& region, const char* call, SiteId site, const Clock& finished) {
  const bool is_queued = std::string_view(call) == "cudaFreeAsync";
  if (const Serial missing = finished.one_missing_from(region.users)) {
    const Operation& user = operation_of(missing);
    report({"missing-sync",
            site,
            cat(call, " frees ", describe_region(region), ", while ", user.description(),
                " may still be using it"),
            is_queued
                ? "cudaFreeAsync waits only for its own stream; free the buffer in the stream "
                  "that used it last, and wait there for the others with cudaStreamWaitEvent"
                : "cudaFree does not wait when the memory is from cudaMallocAsync; call "
                  "cudaFreeAsync in the same stream, or cudaStreamSynchronize first",
            {{user.site, user.description() + " was queued here"}}});
  } else if (is_queued && !FinishedWork(finished).covers(region.queued_allocation)) {
    report(before_allocation(cat(call, " frees"), site, region));
  }
}

}  // namespace warpup_emu
