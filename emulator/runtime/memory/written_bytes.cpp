#include "emulator/runtime/memory/written_bytes.hpp"

#include <algorithm>
#include <cstring>

namespace warpup_emu {
namespace {

// Calls `part` with the word and the bits at each ragged end of a range, and `whole` with the words
// between them.
template <class Part, class Whole>
void split_at_words(size_t offset, size_t bytes, Part part, Whole whole) {
  const auto bits = [](size_t count) { return (1U << count) - 1; };
  const size_t head = std::min(bytes, -offset % 4), middle = (bytes - head) / 4;
  if (head != 0) part(offset / 4, static_cast<uint8_t>(bits(head) << offset % 4));
  if (middle != 0) whole((offset + head) / 4, middle);
  if (const size_t tail = (bytes - head) % 4; tail != 0)
    part((offset + bytes) / 4, static_cast<uint8_t>(bits(tail)));
}

}  // namespace

size_t WrittenBytes::find(bool is_written, size_t begin, size_t end) const {
  if (has_all_) return is_written ? std::min(begin, end) : end;
  const uint8_t* all = words();
  const uint8_t has_none = is_written ? 0 : kWholeWord;
  for (size_t at = begin; at < end; at = all[at / 4] == has_none ? at / 4 * 4 + 4 : at + 1) {
    if (has(at) == is_written) return at;
  }
  return end;
}

void WrittenBytes::add_range(size_t offset, size_t bytes) {
  uint8_t* all = words();
  split_at_words(
      offset, bytes,
      [&](size_t word, uint8_t bits) {
        if ((all[word] & bits) != bits) __atomic_fetch_or(&all[word], bits, __ATOMIC_RELAXED);
      },
      [&](size_t first, size_t count) { std::memset(all + first, kWholeWord, count); });
}

void WrittenBytes::remove(size_t offset, size_t bytes) {
  uint8_t* all = words();
  if (has_all_) std::memset(all, kWholeWord, size_ / 4 + 1);
  has_all_ = false;
  split_at_words(
      offset, bytes, [&](size_t word, uint8_t bits) { all[word] &= ~bits; },
      [&](size_t first, size_t count) { std::memset(all + first, 0, count); });
}

void WrittenBytes::copy(size_t offset, const WrittenBytes& from, size_t from_offset, size_t bytes) {
  const size_t end = from_offset + bytes;
  for (size_t at = from_offset; at < end;) {
    const bool is_written = from.has(at);
    const size_t run = from.find(!is_written, at, end) - at;
    is_written ? add(offset + at - from_offset, run) : remove(offset + at - from_offset, run);
    at += run;
  }
}

}  // namespace warpup_emu
