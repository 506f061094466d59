// The SIMD intrinsics. warpup_emu/simd.h says what each does to one part of a word.

#include "warpup_emu/simd.h"

#include <algorithm>

namespace warpup_emu::simd {

template <int kBits, bool kIsSigned>
struct Parts {
  static constexpr int kMask = (1 << kBits) - 1, kSign = kIsSigned ? 1 << (kBits - 1) : 0;

  static int fit(int number) { return std::clamp(number, -kSign, kMask - kSign); }

  template <class Operation>
  static unsigned apply(unsigned first, unsigned second, Operation operation) {
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += kBits) {
      const auto part = [&](unsigned word) {
        return (static_cast<int>(word >> shift & kMask) ^ kSign) - kSign;
      };
      result |= static_cast<unsigned>(operation(part(first), part(second), fit) & kMask) << shift;
    }
    return result;
  }
};

inline unsigned sum_of_halves(unsigned word) { return (word >> 16) + (word & 0xFFFF); }
inline unsigned sum_of_bytes(unsigned word) {
  return sum_of_halves((word >> 8 & 0xFF00FF) + (word & 0xFF00FF));
}

}  // namespace warpup_emu::simd

#define WARPUP_APPLY(bits, is_signed, second, result) \
  warpup_emu::simd::Parts<bits, is_signed>::apply(    \
      x, second,                                      \
      [](int a, [[maybe_unused]] int b, [[maybe_unused]] int (*fit)(int)) { return result; })

#define WARPUP_DEFINE(name, is_signed, result)                                         \
  unsigned __v##name##2(unsigned x) { return WARPUP_APPLY(16, is_signed, 0, result); } \
  unsigned __v##name##4(unsigned x) { return WARPUP_APPLY(8, is_signed, 0, result); }
WARPUP_SIMD_OF_ONE(WARPUP_DEFINE)
#undef WARPUP_DEFINE

#define WARPUP_DEFINE(name, is_signed, result)                                                     \
  unsigned __v##name##2(unsigned x, unsigned y) { return WARPUP_APPLY(16, is_signed, y, result); } \
  unsigned __v##name##4(unsigned x, unsigned y) { return WARPUP_APPLY(8, is_signed, y, result); }
WARPUP_SIMD_OF_TWO(WARPUP_DEFINE)
#undef WARPUP_DEFINE
#undef WARPUP_APPLY

unsigned __vsads2(unsigned x, unsigned y) {
  return warpup_emu::simd::sum_of_halves(__vabsdiffs2(x, y));
}
unsigned __vsadu2(unsigned x, unsigned y) {
  return warpup_emu::simd::sum_of_halves(__vabsdiffu2(x, y));
}
unsigned __vsads4(unsigned x, unsigned y) {
  return warpup_emu::simd::sum_of_bytes(__vabsdiffs4(x, y));
}
unsigned __vsadu4(unsigned x, unsigned y) {
  return warpup_emu::simd::sum_of_bytes(__vabsdiffu4(x, y));
}
