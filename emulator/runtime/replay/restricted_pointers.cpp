#include "emulator/runtime/replay/restricted_pointers.hpp"

#include <cstring>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu {
namespace {

uintptr_t value_of(const PointerParameter& pointer) {
  uintptr_t value = 0;
  std::memcpy(&value, pointer.slot, sizeof value);
  return value;
}

enum class Use { none, read, written };

Use use_of(const Region& region, size_t offset) {
  const Shadow& shadow = region.shadow;
  const size_t cell = shadow.first_cell(offset);
  if (shadow.has_writes && shadow.write(cell).serial != 0) return Use::written;
  if (!shadow.has_latest || shadow.latest(cell).serial == 0) return Use::none;
  return is_atomic(shadow.latest(cell).access()) ? Use::written : Use::read;
}

bool has_equal_pointers(const PointerParameter* pointers, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    for (size_t other = 0; pointers[i].is_restricted && other < count; ++other) {
      if (other != i && value_of(pointers[i]) == value_of(pointers[other]) &&
          region_at(value_of(pointers[i])) != nullptr)
        return true;
    }
  }
  return false;
}

}  // namespace

bool RestrictedPointers::may_clash(size_t first, size_t second) const {
  const Pointer &one = pointers_[first], &other = pointers_[second];
  return first != second && one.buffer != nullptr && one.buffer == other.buffer &&
         (one.is_restricted || other.is_restricted);
}

void RestrictedPointers::list(Launch& launch, const PointerParameter* pointers, size_t count,
                              SiteId site) {
  site_ = site;
  for (size_t i = 0; i < count; ++i)
    pointers_.push_back(
        {pointers[i].name, pointers[i].is_restricted, region_at(value_of(pointers[i]))});
  for (size_t i = 0; i < count; ++i) {
    for (size_t other = 0; other < count; ++other)
      pointers_[i].shares_buffer |= may_clash(i, other);
    has_shared_buffer_ |= pointers_[i].shares_buffer;
  }
  if (has_shared_buffer_) launch.replay.save_checkpoint(launch, launch.operation.site);
}

void RestrictedPointers::separate(const Launch& launch, const PointerParameter* pointers) {
  for (size_t i = 0; launch.replay.varies(kind_) && i < pointers_.size(); ++i) {
    Pointer& pointer = pointers_[i];
    if (!pointer.shares_buffer) continue;
    if (pointer.own_copy == nullptr) pointer.own_copy = &copy_for_replay(*pointer.buffer);
    const uintptr_t moved =
        value_of(pointers[i]) - pointer.buffer->base() + pointer.own_copy->base();
    std::memcpy(pointers[i].slot, &moved, sizeof moved);
  }
}

std::optional<Overlap> RestrictedPointers::find_overlap() const {
  for (size_t writer = 0; writer < pointers_.size(); ++writer) {
    for (size_t other = 0; other < pointers_.size(); ++other) {
      const Region* written = pointers_[writer].own_copy;
      if (written == nullptr || !may_clash(writer, other)) continue;
      for (size_t offset = 0; offset < written->size; ++offset) {
        if (use_of(*written, offset) != Use::written) continue;
        const Use use = use_of(*pointers_[other].own_copy, offset);
        if (use != Use::none) return Overlap{writer, other, offset, use == Use::written};
      }
    }
  }
  return std::nullopt;
}

void RestrictedPointers::judge(Launch& launch) const {
  const std::optional<Overlap> overlap =
      has_shared_buffer_ ? launch.replay.run({kind_}).overlap : std::nullopt;
  if (!overlap) return;
  const Pointer &writer = pointers_[overlap->writer], &other = pointers_[overlap->other];
  const bool is_kernel = kind_ == Variation::Kind::separate_kernel_pointers;
  Fault fault{
      "aliasing", is_kernel ? launch.operation.site : site_,
      cat(is_kernel ? launch.operation.name : "this function", " writes ",
          describe_place(*writer.buffer, static_cast<long long>(overlap->offset), 0), ", through `",
          writer.name, "`, and ", overlap->other_writes ? "writes" : "reads", " it through `",
          other.name, "`, but `", writer.is_restricted ? writer.name : other.name,
          "` is __restrict__"),
      "__restrict__ promises that no other pointer reaches the same elements, so nvcc may reuse "
      "an old value; pass a second buffer, or remove __restrict__ from code that works in place"};
  if (is_kernel) fault.notes.push_back({site_, "the kernel is defined here"});
  launch.findings.add_cause(fault);
}

// Whether a function should list its pointer parameters. One thread's list is enough for a kernel,
// but in a replay every thread must be pointed at the copies.
bool wants_pointers(bool is_kernel) {
  if (context.gpu_thread == nullptr || running->checks_bounds_only) return false;
  if (!is_kernel) return !running->call_pointers.is_listed();
  return !running->kernel_pointers.is_listed() ||
         running->replay.varies(Variation::Kind::separate_kernel_pointers);
}

// Among the calls of __device__ functions, only the first that gets the same pointer twice is
// checked.
void list_pointers(bool is_kernel, const PointerParameter* pointers, size_t count) {
  if (!is_kernel && !has_equal_pointers(pointers, count)) return;
  RestrictedPointers& group = is_kernel ? running->kernel_pointers : running->call_pointers;
  if (!group.is_listed()) group.list(*running, pointers, count, site_at(WARPUP_CALLER).id);
  group.separate(*running, pointers);
}

}  // namespace warpup_emu
