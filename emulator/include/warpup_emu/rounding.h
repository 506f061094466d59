// Conversions and arithmetic with a named rounding mode (_rn, _rz, _ru, _rd), and bit casts.
#pragma once

#include <fenv.h>
#include <math.h>
#include <stdint.h>

#include <limits>

namespace warpup_emu {

// Holds a rounding mode for as long as it lives.
class Rounding {
 public:
  explicit Rounding(int mode) { fesetround(mode); }
  Rounding(const Rounding&) = delete;
  Rounding& operator=(const Rounding&) = delete;
  ~Rounding() { fesetround(FE_TONEAREST); }
};

// A GPU clamps where C++ leaves the result undefined.
template <class Integer>
Integer clamp_to(long double whole) {
  using Limits = std::numeric_limits<Integer>;
  if (whole != whole) return 0;
  return whole <= Limits::min()   ? Limits::min()
         : whole >= Limits::max() ? Limits::max()
                                  : static_cast<Integer>(whole);
}

template <class To, class From>
To bit_cast(From from) {
  union {
    From from;
    To to;
  } both{from};
  return both.to;
}

}  // namespace warpup_emu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define WARPUP_ROUNDED(name, mode, T, result, ...) \
  inline T name(__VA_ARGS__) {                     \
    const ::warpup_emu::Rounding rounding(mode);   \
    return static_cast<T>(result);                 \
  }
#define WARPUP_MODES(name, ...)                         \
  WARPUP_ROUNDED(name##_rn, FE_TONEAREST, __VA_ARGS__)  \
  WARPUP_ROUNDED(name##_rz, FE_TOWARDZERO, __VA_ARGS__) \
  WARPUP_ROUNDED(name##_ru, FE_UPWARD, __VA_ARGS__)     \
  WARPUP_ROUNDED(name##_rd, FE_DOWNWARD, __VA_ARGS__)
#define WARPUP_ARITHMETIC(prefix, T)              \
  WARPUP_MODES(prefix##add, T, (x + y), T x, T y) \
  WARPUP_MODES(prefix##sub, T, (x - y), T x, T y) \
  WARPUP_MODES(prefix##mul, T, (x * y), T x, T y) \
  WARPUP_MODES(prefix##div, T, (x / y), T x, T y) \
  WARPUP_MODES(prefix##rcp, T, (1 / x), T x)      \
  WARPUP_MODES(prefix##sqrt, T, sqrt(x), T x)
#define WARPUP_CONVERSIONS(name, T)                                              \
  WARPUP_MODES(__float2##name, T, ::warpup_emu::clamp_to<T>(rintf(x)), float x)  \
  WARPUP_MODES(__double2##name, T, ::warpup_emu::clamp_to<T>(rint(x)), double x) \
  WARPUP_MODES(__##name##2float, float, x, T x)                                  \
  WARPUP_MODES(__##name##2double, double, x, T x)
// NOLINTEND(bugprone-macro-parentheses)

WARPUP_ARITHMETIC(__f, float)
WARPUP_ARITHMETIC(__d, double)
WARPUP_MODES(__fmaf, float, fmaf(x, y, z), float x, float y, float z)
WARPUP_MODES(__fma, double, fma(x, y, z), double x, double y, double z)
WARPUP_MODES(__double2float, float, x, double x)
WARPUP_CONVERSIONS(int, int)
WARPUP_CONVERSIONS(uint, unsigned)
WARPUP_CONVERSIONS(ll, long long)
WARPUP_CONVERSIONS(ull, unsigned long long)

#undef WARPUP_ROUNDED
#undef WARPUP_MODES
#undef WARPUP_ARITHMETIC
#undef WARPUP_CONVERSIONS

inline int __float_as_int(float x) { return ::warpup_emu::bit_cast<int>(x); }
inline unsigned __float_as_uint(float x) { return ::warpup_emu::bit_cast<unsigned>(x); }
inline float __int_as_float(int x) { return ::warpup_emu::bit_cast<float>(x); }
inline float __uint_as_float(unsigned x) { return ::warpup_emu::bit_cast<float>(x); }
inline long long __double_as_longlong(double x) { return ::warpup_emu::bit_cast<long long>(x); }
inline double __longlong_as_double(long long x) { return ::warpup_emu::bit_cast<double>(x); }
inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
inline double __hiloint2double(int high, int low) {
  return ::warpup_emu::bit_cast<double>(uint64_t{static_cast<unsigned>(high)} << 32 |
                                        static_cast<unsigned>(low));
}
