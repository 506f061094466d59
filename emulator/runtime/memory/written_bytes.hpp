// Which bytes of a buffer have been written. Each word has one byte here, with a bit for each of
// its four bytes. A buffer that one copy or fill has covered needs none of them.
#pragma once

#include <cstdint>

#include "emulator/runtime/memory/lazy_pages.hpp"

namespace warpup_emu {

class WrittenBytes {
 public:
  static constexpr uint8_t kWholeWord = 0xF;

  WrittenBytes() = default;
  explicit WrittenBytes(size_t size) : size_(size), words_(size / 4 + 1) {}

  bool has_all() const { return has_all_; }
  bool has(size_t offset) const { return has_all_ || (words()[offset / 4] >> offset % 4 & 1) != 0; }
  // The first offset from `begin` on that has been written, or that has not. It is `end` for none.
  size_t find(bool is_written, size_t begin, size_t end) const;

  // Several threads may add small ranges at once, as long as no two add the same bytes.
  void add(size_t offset, size_t bytes) {
    if (bytes == size_) has_all_ = true;
    add_each(offset, bytes);
  }
  // The same, except that it never comes to has_all(), so that it can be undone.
  void add_each(size_t offset, size_t bytes) {
    if (has_all_) return;
    if (bytes != 4 || offset % 4 != 0) return add_range(offset, bytes);
    words()[offset / 4] = kWholeWord;
  }
  void remove(size_t offset, size_t bytes);
  void copy(size_t offset, const WrittenBytes& from, size_t from_offset, size_t bytes);

  // These mean nothing while has_all() is true.
  uint8_t* words() const { return words_.as<uint8_t>(); }

 private:
  void add_range(size_t offset, size_t bytes);

  size_t size_ = 0;
  bool has_all_ = false;
  LazyPages words_;
};

}  // namespace warpup_emu
