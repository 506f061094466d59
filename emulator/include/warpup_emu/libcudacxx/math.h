// The math of cuda::std and of <cuda/cmath>, and the functions on bits.
#pragma once

#include <cmath>

#include "functional.h"

namespace cuda {
namespace std {

// clang-format off
#define WARPUP_MATH(name)                                                     \
  template <class... T, class = enable_if_t<(is_arithmetic_v<remove_pointer_t<T>> && ...)>> \
  constexpr auto name(T... numbers) -> decltype(::std::name(numbers...)) {    \
    return ::std::name(numbers...);                                           \
  }
#define WARPUP_WITH_F(name) WARPUP_MATH(name) using ::name##f;
WARPUP_MATH(abs) WARPUP_MATH(isfinite) WARPUP_MATH(isinf) WARPUP_MATH(isnan) WARPUP_MATH(isnormal)
WARPUP_MATH(signbit)
WARPUP_WITH_F(acos) WARPUP_WITH_F(acosh) WARPUP_WITH_F(asin) WARPUP_WITH_F(asinh)
WARPUP_WITH_F(atan) WARPUP_WITH_F(atan2) WARPUP_WITH_F(atanh) WARPUP_WITH_F(cbrt)
WARPUP_WITH_F(ceil) WARPUP_WITH_F(copysign) WARPUP_WITH_F(cos) WARPUP_WITH_F(cosh)
WARPUP_WITH_F(erf) WARPUP_WITH_F(erfc) WARPUP_WITH_F(exp) WARPUP_WITH_F(exp2) WARPUP_WITH_F(expm1)
WARPUP_WITH_F(fabs) WARPUP_WITH_F(fdim) WARPUP_WITH_F(floor) WARPUP_WITH_F(fma) WARPUP_WITH_F(fmax)
WARPUP_WITH_F(fmin) WARPUP_WITH_F(fmod) WARPUP_WITH_F(frexp) WARPUP_WITH_F(hypot)
WARPUP_WITH_F(ldexp) WARPUP_WITH_F(lgamma) WARPUP_WITH_F(llrint) WARPUP_WITH_F(llround)
WARPUP_WITH_F(log) WARPUP_WITH_F(log10) WARPUP_WITH_F(log1p) WARPUP_WITH_F(log2)
WARPUP_WITH_F(lrint) WARPUP_WITH_F(lround) WARPUP_WITH_F(modf) WARPUP_WITH_F(nearbyint)
WARPUP_WITH_F(nextafter) WARPUP_WITH_F(pow) WARPUP_WITH_F(remainder) WARPUP_WITH_F(rint)
WARPUP_WITH_F(round) WARPUP_WITH_F(sin) WARPUP_WITH_F(sinh) WARPUP_WITH_F(sqrt) WARPUP_WITH_F(tan)
WARPUP_WITH_F(tanh) WARPUP_WITH_F(tgamma) WARPUP_WITH_F(trunc)
#undef WARPUP_WITH_F
#undef WARPUP_MATH
    // clang-format on

    template <class T, class Less = less<>>
    constexpr const T& min(const T& a, const T& b, Less is_less = {}) {
  return is_less(b, a) ? b : a;
}
template <class T, class Less = less<>>
constexpr const T& max(const T& a, const T& b, Less is_less = {}) {
  return is_less(a, b) ? b : a;
}
template <class T>
constexpr T min(initializer_list<T> values) {
  T least = *values.begin();
  for (const T& value : values) least = value < least ? value : least;
  return least;
}
template <class T>
constexpr T max(initializer_list<T> values) {
  T most = *values.begin();
  for (const T& value : values) most = most < value ? value : most;
  return most;
}
template <class T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return value < low ? low : high < value ? high : value;
}

template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}
template <class T>
constexpr int popcount(T bits) {
  return __builtin_popcountll(bits);
}
template <class T>
constexpr int bit_width(T bits) {
  return bits == 0 ? 0 : 64 - __builtin_clzll(bits);
}
template <class T>
constexpr int countl_zero(T bits) {
  return numeric_limits<T>::digits - std::bit_width(bits);
}
template <class T>
constexpr int countr_zero(T bits) {
  return bits == 0 ? numeric_limits<T>::digits : __builtin_ctzll(bits);
}
template <class T>
constexpr bool has_single_bit(T bits) {
  return std::popcount(bits) == 1;
}
template <class T>
constexpr T bit_ceil(T bits) {
  return bits <= 1 ? 1 : T{1} << std::bit_width(bits - 1);
}
template <class T>
constexpr T bit_floor(T bits) {
  return bits == 0 ? 0 : T{1} << (std::bit_width(bits) - 1);
}

namespace numbers {
#define WARPUP_NUMBER(name, value)                     \
  template <class T>                                   \
  inline constexpr T name##_v = static_cast<T>(value); \
  inline constexpr double name = value;
WARPUP_NUMBER(e, M_E)
WARPUP_NUMBER(pi, M_PI)
WARPUP_NUMBER(inv_pi, M_1_PI)
WARPUP_NUMBER(ln2, M_LN2)
WARPUP_NUMBER(ln10, M_LN10)
WARPUP_NUMBER(log2e, M_LOG2E)
WARPUP_NUMBER(log10e, M_LOG10E)
WARPUP_NUMBER(sqrt2, M_SQRT2)
#undef WARPUP_NUMBER
}  // namespace numbers

}  // namespace std

// Unlike (a + b - 1) / b, this cannot overflow.
template <class A, class B>
constexpr auto ceil_div(A a, B b) {
  using Whole = std::conditional_t<std::is_same_v<A, B> && !std::is_enum_v<A>, A, decltype(a / b)>;
  static_assert(std::is_integral_v<Whole>, "cuda::ceil_div takes whole numbers");
  return static_cast<Whole>(a / b + (a % b != 0 ? 1 : 0));
}
template <class A, class B>
constexpr auto round_up(A a, B b) {
  return static_cast<decltype(cuda::ceil_div(a, b))>(cuda::ceil_div(a, b) * b);
}
template <class A, class B>
constexpr auto round_down(A a, B b) {
  return static_cast<decltype(cuda::ceil_div(a, b))>(a / b * b);
}

}  // namespace cuda
