// An array on the host or the GPU, between guard zones, that is filled and read in pieces so that
// a GPU array never needs a copy on the host.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>

#include "common/core/row.hpp"
#include "emulator/include/warpup_emu/unset_word.h"

namespace warpup {

// Outputs hold this byte before a run. It is also what the emulator puts in new memory.
constexpr unsigned char kPoison = 0xC7;

inline bool is_poison(const void* value, size_t bytes) {
  // Where nothing has overwritten the poison, the emulator's copies to the host hold this instead.
  const std::array<uint32_t, 2> unset = {warpup_emu::kUnsetWord, warpup_emu::kUnsetWord};
  if ((bytes == 4 || bytes == 8) && std::memcmp(value, unset.data(), bytes) == 0) return true;
  size_t same = 0;
  while (same < bytes && static_cast<const unsigned char*>(value)[same] == kPoison) ++same;
  return same == bytes;
}

// A kind of memory that the host can use, other than the ordinary kind.
struct HostMemory {
  std::string name;
  std::function<void*(size_t bytes)> allocate;
  std::function<void(void*)> release;
};

class Buffer {
 public:
  struct Layout {
    const char* name;
    const char* type;
    size_t element_bytes;
    uint64_t count;
    size_t shift = 0;  // elements by which it is off a 256-byte boundary
  };

  // Gets `count` elements at `data`, the first of them being element `first`.
  using Piece = std::function<void(void* data, uint64_t first, size_t count)>;

  Buffer(Place place, const Layout& layout);
  Buffer(const HostMemory& memory, const Layout& layout);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  // Later buffers get no guard zones and no first poison, which would hide overruns and reads of
  // unset memory from compute-sanitizer.
  static void leave_bare();

  template <class T>
  T* as() const {
    return static_cast<T*>(static_cast<void*>(data_));
  }

  void write(const Piece& produce);
  void read(uint64_t count, const Piece& consume) const;

  // These two treat the array as having only `count` elements.
  void poison(uint64_t count);
  bool guards_are_intact(uint64_t count) const;

 private:
  Buffer(const HostMemory& memory, const Layout& layout, Place reached_as);

  Place place_;  // gpu if it is read and written through CUDA
  std::function<void(void*)> release_;
  Layout layout_;
  size_t guard_bytes_;
  bool is_fresh_;
  bool is_foreign_ = false;
  unsigned char* allocation_ = nullptr;
  unsigned char* data_ = nullptr;
};

}  // namespace warpup
