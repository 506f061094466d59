// What is remembered about each word of a buffer: its last write, and two other accesses.
#pragma once

#include <cstddef>
#include <cstdint>

#include "emulator/runtime/memory/lazy_pages.hpp"
#include "emulator/runtime/report/sites.hpp"

namespace warpup_emu {

enum class Access : uint8_t {
  read,
  volatile_read,
  counting_atomic,  // such as atomicAdd
  other_atomic,     // such as atomicMax and atomicCAS
  write,
  volatile_write,
  published_write,  // volatile, after a fence
};

inline bool is_read(Access access) { return access <= Access::volatile_read; }
inline bool is_write(Access access) { return access >= Access::write; }
inline bool is_atomic(Access access) { return !is_read(access) && !is_write(access); }
inline const char* verb(Access access) {
  return is_read(access) ? "reads" : is_write(access) ? "writes" : "atomically updates";
}

// Every block of every launch, and every copy, has a serial number of its own, from 1.
using Serial = uint32_t;

struct Stamp {
  Serial serial;  // 0 for no access
  uint32_t time;  // on the block's clock, which ticks at barriers and fences
  uint32_t site : kSiteBits;
  uint32_t thread : 10;
  uint32_t kind : 3;

  Access access() const { return static_cast<Access>(kind); }
};

inline Stamp make_stamp(Serial serial, uint32_t time, SiteId site, uint32_t thread, Access access) {
  return {serial, time, site & ((1U << kSiteBits) - 1), thread & 1023U,
          static_cast<uint32_t>(access) & 7U};
}

// Each array is apart from the others, so that a buffer that is only read pays for one.
class Shadow {
 public:
  Shadow() = default;
  explicit Shadow(size_t bytes);

  // Cells are four bytes wide until an access covers part of one, and then one byte.
  void fit(size_t offset, size_t bytes) {
    if (shift_ != 0 && ((offset | bytes) & 3) != 0) split_into_bytes();
  }
  size_t first_cell(size_t offset) const { return offset >> shift_; }
  size_t end_cell(size_t offset, size_t bytes) const {
    return ((offset + bytes - 1) >> shift_) + 1;
  }

  Stamp& write(size_t cell) const { return writes_.as<Stamp>()[cell]; }
  Stamp& latest(size_t cell) const { return latest_.as<Stamp>()[cell]; }    // read or atomic
  Stamp& distant(size_t cell) const { return distant_.as<Stamp>()[cell]; }  // likewise, earlier

  // Whether each array holds anything. Even reading an untouched page costs a fault.
  bool has_writes = false;
  bool has_latest = false;
  bool has_distant = false;

 private:
  void split_into_bytes();

  size_t bytes_ = 0;
  int shift_ = 2;
  LazyPages writes_, latest_, distant_;
};

}  // namespace warpup_emu
