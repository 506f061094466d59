#include "common/core/buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#include "common/core/device.hpp"
#include "common/core/program.hpp"
#include "common/run/emulation.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

constexpr size_t kGuardBytes = 4096;
bool buffers_are_bare = false;

void* allocate_on_host(size_t bytes) {
  if (emulation::is_watching()) return emulation::allocate_host(bytes);
  void* memory = nullptr;
  if (posix_memalign(&memory, kGuardBytes, bytes) != 0)
    throw Refusal(kCannotRun,
                  cat("this machine has no room for ", counted(bytes, "more byte"), "."));
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void release_on_host(void* memory) {
  if (emulation::is_watching()) return emulation::free_host(memory);
  std::free(memory);
}

// Each thread is first to touch the pages that it will be timed on, which puts them near its core.
void poison_in_parallel(unsigned char* data, size_t bytes) {
  constexpr size_t kPiece = size_t{1} << 20;
#pragma omp parallel for schedule(static) if (bytes > 4 * kPiece)
  for (size_t at = 0; at < bytes; at += kPiece)
    std::memset(data + at, kPoison, std::min(kPiece, bytes - at));
}

}  // namespace

void Buffer::leave_bare() { buffers_are_bare = true; }

// The emulator sees every access, and a guard zone would only hide the buffer's end from it.
Buffer::Buffer(const HostMemory& memory, const Layout& layout, Place reached_as)
    : place_(reached_as),
      release_(memory.release),
      layout_(layout),
      guard_bytes_(emulation::is_watching() || buffers_are_bare ? 0 : kGuardBytes),
      is_fresh_(emulation::is_watching() || buffers_are_bare) {
  const size_t bytes = (layout.shift + layout.count) * layout.element_bytes + 2 * guard_bytes_;
  allocation_ = static_cast<unsigned char*>(memory.allocate(bytes));
  data_ = allocation_ + guard_bytes_ + layout.shift * layout.element_bytes;
  if (emulation::is_watching())
    emulation::name_buffer(allocation_, layout.name, layout.element_bytes, layout.type);
}

Buffer::Buffer(Place place, const Layout& layout)
    : Buffer(place == Place::cpu ? HostMemory{"pageable", allocate_on_host, release_on_host}
                                 : HostMemory{"gpu", device::allocate, device::release},
             layout, place) {}

// By way of copies, the emulator learns what is written, and sees if the memory is too small.
Buffer::Buffer(const HostMemory& memory, const Layout& layout)
    : Buffer(memory, layout, emulation::is_watching() ? Place::gpu : Place::cpu) {
  is_fresh_ = false;
  is_foreign_ = true;
}

Buffer::~Buffer() { release_(allocation_); }

void Buffer::write(const Piece& produce) {
  poison(layout_.count);  // so that a read past either end finds no zeros to hide behind
  if (place_ == Place::cpu) return produce(data_, 0, layout_.count);
  const size_t step = device::kStagingBytes / layout_.element_bytes;
  for (uint64_t first = 0; first < layout_.count; first += step) {
    const size_t count = std::min<uint64_t>(step, layout_.count - first);
    produce(device::staging(), first, count);
    device::copy(data_ + first * layout_.element_bytes, device::staging(),
                 count * layout_.element_bytes);
  }
}

void Buffer::read(uint64_t count, const Piece& consume) const {
  if (place_ == Place::cpu) return consume(data_, 0, count);
  const size_t step = device::kStagingBytes / layout_.element_bytes;
  for (uint64_t first = 0; first < count; first += step) {
    const size_t piece = std::min<uint64_t>(step, count - first);
    device::copy(device::staging(), data_ + first * layout_.element_bytes,
                 piece * layout_.element_bytes);
    consume(device::staging(), first, piece);
  }
}

void Buffer::poison(uint64_t count) {
  // Left alone, the emulator's new memory looks the same and a read of it is reported.
  if (std::exchange(is_fresh_, false)) return;
  const size_t bytes = count * layout_.element_bytes + 2 * guard_bytes_;
  if (place_ == Place::cpu) {
    poison_in_parallel(data_ - guard_bytes_, bytes);
  } else if (is_foreign_) {
    std::memset(device::staging(), kPoison, std::min(bytes, device::kStagingBytes));
    for (size_t at = 0; at < bytes; at += device::kStagingBytes)
      device::copy(data_ + at, device::staging(), std::min(device::kStagingBytes, bytes - at));
  } else {
    device::fill(data_ - guard_bytes_, kPoison, bytes);
  }
}

bool Buffer::guards_are_intact(uint64_t count) const {
  std::vector<unsigned char> guard(guard_bytes_);
  for (const unsigned char* start : {data_ - guard_bytes_, data_ + count * layout_.element_bytes}) {
    if (place_ == Place::gpu) device::copy(guard.data(), start, guard_bytes_);
    if (!is_poison(place_ == Place::gpu ? guard.data() : start, guard_bytes_)) return false;
  }
  return true;
}

}  // namespace warpup
