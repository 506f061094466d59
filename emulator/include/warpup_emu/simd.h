// The SIMD intrinsics, which treat a word as two halves or as four bytes.
#pragma once

// Each has its name, whether its numbers are signed, and its result for one part `a` of the first
// word and `b` of the second. `fit` clamps a result to the range of a part.
// clang-format off
#define WARPUP_SIMD_OF_ONE(X) \
  X(abs, true, a < 0 ? -a : a) X(absss, true, fit(a < 0 ? -a : a)) \
  X(neg, true, -a)             X(negss, true, fit(-a))

#define WARPUP_SIMD_COMPARISONS(X, kind, yes) \
  X(kind##eq, false, a == b ? (yes) : 0) X(kind##ne, false, a != b ? (yes) : 0)  \
  X(kind##ges, true, a >= b ? (yes) : 0) X(kind##geu, false, a >= b ? (yes) : 0) \
  X(kind##gts, true, a > b ? (yes) : 0)  X(kind##gtu, false, a > b ? (yes) : 0)  \
  X(kind##les, true, a <= b ? (yes) : 0) X(kind##leu, false, a <= b ? (yes) : 0) \
  X(kind##lts, true, a < b ? (yes) : 0)  X(kind##ltu, false, a < b ? (yes) : 0)

#define WARPUP_SIMD_OF_TWO(X) \
  X(add, false, a + b) X(addss, true, fit(a + b)) X(addus, false, fit(a + b))       \
  X(sub, false, a - b) X(subss, true, fit(a - b)) X(subus, false, fit(a - b))       \
  X(absdiffs, true, a < b ? b - a : a - b) X(absdiffu, false, a < b ? b - a : a - b) \
  X(avgs, true, (a + b + (a + b < 0 ? -1 : 1)) / 2)                                 \
  X(avgu, false, (a + b + 1) / 2) X(haddu, false, (a + b) / 2)                      \
  X(maxs, true, a < b ? b : a) X(maxu, false, a < b ? b : a)                        \
  X(mins, true, a < b ? a : b) X(minu, false, a < b ? a : b)                        \
  WARPUP_SIMD_COMPARISONS(X, cmp, -1) WARPUP_SIMD_COMPARISONS(X, set, 1)
// clang-format on

#define WARPUP_DECLARE(name, ...) unsigned __v##name##2(unsigned), __v##name##4(unsigned);
WARPUP_SIMD_OF_ONE(WARPUP_DECLARE)
#undef WARPUP_DECLARE

#define WARPUP_DECLARE(name, ...) \
  unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned);
WARPUP_SIMD_OF_TWO(WARPUP_DECLARE)
// These add up the absolute differences of the parts.
WARPUP_DECLARE(sads, )
WARPUP_DECLARE(sadu, )
#undef WARPUP_DECLARE
