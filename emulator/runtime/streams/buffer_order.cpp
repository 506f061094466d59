#include "emulator/runtime/streams/buffer_order.hpp"

#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu {
namespace {

// An upload whose cudaMemcpy has returned, but whose data may not have arrived. Each upload waits
// for the one before, so only the last can be late. Few programs have a stream that could overtake
// it, so its writes go into shadow memory only when that happens.
struct LateUpload {
  Region* region = nullptr;
  Range first_row{};
  size_t pitch = 0, rows = 0;
  Stamp stamp{};
};

void record_writes(const LateUpload& upload) {
  Shadow& shadow = upload.region->shadow;
  const size_t bytes = upload.first_row.size;
  shadow.has_writes = true;
  for (size_t row = 0; row < upload.rows; ++row) {
    const size_t offset = upload.first_row.begin + row * upload.pitch - upload.region->base();
    shadow.fit(offset, bytes);
    for (size_t cell = shadow.first_cell(offset); cell < shadow.end_cell(offset, bytes); ++cell) {
      if (shadow.write(cell).serial < upload.stamp.serial) shadow.write(cell) = upload.stamp;
    }
  }
}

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
  auto& upload = the<LateUpload>();
  if (upload.region == &region && region.live.contains(upload.first_row.begin) &&
      !finished.covers(upload.stamp.serial)) {
    record_writes(upload);
    upload = {};
  }
  if (finished.covers(region.queued_allocation)) return std::nullopt;
  return before_allocation(operation.description() + " uses", operation.site, region);
}

bool follows_all_users(const Region& region, const Operation& operation,
                       const FinishedWork& finished) {
  return region.last_user == operation.first_serial ||
         (finished.covers(region.queued_allocation) &&
          finished.clock().one_missing_from(region.users) == 0);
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

void note_late_upload(Region& region, Range first_row, size_t pitch, size_t rows,
                      const Operation& upload) {
  the<LateUpload>() = {&region, first_row, pitch, rows,
                       make_stamp(upload.first_serial, 0, upload.site, 0, Access::write)};
}

}  // namespace warpup_emu
