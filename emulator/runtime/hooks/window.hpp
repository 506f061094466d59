// A range of memory that the hooks let accesses into. windows.hpp says how they are used.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpup_emu {

struct Region;

// Each `end` is 0 unless the window lets that kind of access through.
struct alignas(64) Window {
  uintptr_t begin;
  uintptr_t read_end, write_end;       // an access that ends by here needs no further check
  uintptr_t shared_end;                // an access that ends by here needs only its marks
  uint64_t *read_marks, *write_marks;  // see screen/marks.hpp
  uint8_t* written_words;
  Region* region;  // set if other accesses to it can skip the search for their buffer
};

// There is one window for each 16 MB of addresses. Stretches that are far apart may share one.
constexpr int kWindowBits = 24;
constexpr size_t kWindowCount = size_t{1} << 14;

inline Window closed_windows[kWindowCount];

}  // namespace warpup_emu
