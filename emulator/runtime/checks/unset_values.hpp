// Follows values that nothing has set, outside the GPU's buffers: in local variables, in memory
// from malloc and new, and in copies. Such memory is filled with one unusual word, so that a hook
// needs only one comparison. A mark beside the word says where it came from, and tells it from a
// real value that happens to be the same.
#pragma once

#include <cstring>

#include "emulator/runtime/checks/host_unset_reads.hpp"
#include "emulator/runtime/memory/memory.hpp"
#include "warpup_emu/unset_word.h"

namespace warpup_emu {

// Fills a local variable or a new block with unset words.
void mark_unset_local(Range range, const char* name, uintptr_t caller);
void mark_unset_block(Range range);
// The bytes at `to` are a part of the buffer `from`, or a copy of that part. This marks those words
// among them that nothing has written.
void mark_unwritten_words(uintptr_t to, const Region& from, size_t offset, size_t bytes);
// Call this after a copy, so that unset words stay unset in their new place.
void copy_unset_marks(uintptr_t to, uintptr_t from, size_t bytes);
// Gives a word that host code has copied the mark of its source.
void mark_unset_copy(uintptr_t word, UnsetMark mark);
// Whether a word that looks unset really is, and is not a value that happens to be the same.
bool is_marked_as_unset(uintptr_t word);
// Reports results from the GPU that are saved or compared, although nothing has written them.
void check_for_unset_results(Range range, uintptr_t caller);

inline bool holds_unset_word(uintptr_t address) {
  uint32_t word = 0;
  std::memcpy(&word, bytes_at(address / 4 * 4), sizeof word);
  return word == kUnsetWord;
}

// A download of bytes or shorts may leave only a part of a word unset. Such bytes are listed.
inline bool has_unset_bytes = false;

// A quick look that never misses an unset value. Unset bytes and the unset word both end in the
// same byte, which few real values do. The size must be 1, 2, 4, 8 or 16.
[[gnu::always_inline]] inline bool may_be_unset(uintptr_t address, size_t bytes) {
  static_assert(kUnsetWord >> 24 == kUnsetByte);
  const auto is_unset_byte = [](uintptr_t at) { return *bytes_at(at) == std::byte{kUnsetByte}; };
  if (bytes < 4) return is_unset_byte(address) || holds_unset_word(address);
  for (size_t word = 0; word < bytes; word += 4) {
    if (is_unset_byte((address | 3) + word)) return true;
  }
  return false;
}

// A wild pointer crashes in this look, and the report should name the line that used it.
[[gnu::always_inline]] inline bool may_be_unset_or_wild(uintptr_t address, size_t bytes,
                                                        uintptr_t caller) {
  context.accessing_from = caller;
  __asm__ volatile("" : : : "memory");
  if (__builtin_expect(may_be_unset(address, bytes), 0)) return true;
  __asm__ volatile("" : : : "memory");
  context.accessing_from = 0;
  return false;
}

void forget_unset_word(uintptr_t address);
void access_unset_words(Range range, Access access, uintptr_t caller);

[[gnu::always_inline]] inline void watch_for_unset_values(uintptr_t address, size_t bytes,
                                                          Access access, uintptr_t caller) {
  // A wild pointer crashes here, and the report should name the line that used it.
  context.accessing_from = caller;
  const bool is_suspect =
      bytes > sizeof(uint64_t) ||
      (bytes < 4 && has_unset_bytes && *bytes_at(address) == std::byte{kUnsetByte}) ||
      holds_unset_word(address) ||
      (bytes > sizeof(uint32_t) && holds_unset_word(address + bytes - 1));
  __asm__ volatile("" : : "r"(is_suspect) : "memory");
  if (is_suspect) access_unset_words({address, bytes}, access, caller);
  context.accessing_from = 0;
}

}  // namespace warpup_emu
