// The parts of cuda::std that are only types and constants, and so are the same as the host's.
#pragma once

#include <cassert>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>

#include "cuda_runtime.h"

// Programs choose between the old and the new names by these. They are CUDA 13.0's.
#define CCCL_VERSION 3000001
#define CCCL_MAJOR_VERSION 3
#define CCCL_MINOR_VERSION 0
#define CCCL_PATCH_VERSION 1

namespace cuda::std {

using ::std::byte, ::std::max_align_t, ::std::nullptr_t, ::std::ptrdiff_t, ::std::size_t;
using ::std::int16_t, ::std::int32_t, ::std::int64_t, ::std::int8_t, ::std::intmax_t;
using ::std::intptr_t, ::std::uintmax_t, ::std::uintptr_t;
using ::std::uint16_t, ::std::uint32_t, ::std::uint64_t, ::std::uint8_t;

using ::std::bool_constant, ::std::false_type, ::std::integral_constant, ::std::true_type;
using ::std::declval, ::std::forward, ::std::initializer_list, ::std::move, ::std::void_t;
using ::std::free, ::std::malloc, ::std::memcpy, ::std::memset;
using ::std::index_sequence, ::std::index_sequence_for, ::std::integer_sequence;
using ::std::make_index_sequence, ::std::make_integer_sequence;

// clang-format off
#define WARPUP_VALUE(name) using ::std::name, ::std::name##_v;
WARPUP_VALUE(alignment_of) WARPUP_VALUE(conjunction) WARPUP_VALUE(disjunction) WARPUP_VALUE(extent)
WARPUP_VALUE(is_arithmetic) WARPUP_VALUE(is_array) WARPUP_VALUE(is_assignable)
WARPUP_VALUE(is_base_of) WARPUP_VALUE(is_class) WARPUP_VALUE(is_const)
WARPUP_VALUE(is_constructible) WARPUP_VALUE(is_convertible) WARPUP_VALUE(is_copy_assignable)
WARPUP_VALUE(is_copy_constructible) WARPUP_VALUE(is_default_constructible) WARPUP_VALUE(is_empty)
WARPUP_VALUE(is_enum) WARPUP_VALUE(is_floating_point) WARPUP_VALUE(is_function)
WARPUP_VALUE(is_fundamental) WARPUP_VALUE(is_integral) WARPUP_VALUE(is_invocable)
WARPUP_VALUE(is_invocable_r) WARPUP_VALUE(is_lvalue_reference) WARPUP_VALUE(is_move_assignable)
WARPUP_VALUE(is_move_constructible) WARPUP_VALUE(is_object) WARPUP_VALUE(is_pointer)
WARPUP_VALUE(is_reference) WARPUP_VALUE(is_rvalue_reference) WARPUP_VALUE(is_same)
WARPUP_VALUE(is_scalar) WARPUP_VALUE(is_signed) WARPUP_VALUE(is_standard_layout)
WARPUP_VALUE(is_trivial) WARPUP_VALUE(is_trivially_copyable)
WARPUP_VALUE(is_trivially_default_constructible) WARPUP_VALUE(is_trivially_destructible)
WARPUP_VALUE(is_union) WARPUP_VALUE(is_unsigned) WARPUP_VALUE(is_void) WARPUP_VALUE(is_volatile)
WARPUP_VALUE(negation) WARPUP_VALUE(rank)
#undef WARPUP_VALUE

#define WARPUP_TYPE(name) using ::std::name, ::std::name##_t;
WARPUP_TYPE(add_const) WARPUP_TYPE(add_lvalue_reference) WARPUP_TYPE(add_pointer)
WARPUP_TYPE(add_rvalue_reference) WARPUP_TYPE(aligned_storage) WARPUP_TYPE(common_type)
WARPUP_TYPE(conditional) WARPUP_TYPE(decay) WARPUP_TYPE(enable_if) WARPUP_TYPE(invoke_result)
WARPUP_TYPE(make_signed) WARPUP_TYPE(make_unsigned) WARPUP_TYPE(remove_all_extents)
WARPUP_TYPE(remove_const) WARPUP_TYPE(remove_cv) WARPUP_TYPE(remove_extent)
WARPUP_TYPE(remove_pointer) WARPUP_TYPE(remove_reference) WARPUP_TYPE(remove_volatile)
WARPUP_TYPE(underlying_type)
#undef WARPUP_TYPE
    // clang-format on

    template <class T>
    struct type_identity {
  using type = T;
};
template <class T>
using type_identity_t = typename type_identity<T>::type;
template <class T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;
template <class T>
using remove_cvref = type_identity<remove_cvref_t<T>>;

// Device code may not call the host's functions, so each is worked out while compiling.
template <class T>
struct numeric_limits : ::std::numeric_limits<T> {
#define WARPUP_LIMIT(name)                                                       \
  static constexpr T name() noexcept {                                           \
    static_assert(::std::numeric_limits<T>::is_specialized,                      \
                  "warpup-unsupported: cuda::std::numeric_limits of this type"); \
    constexpr T value = ::std::numeric_limits<T>::name();                        \
    return value;                                                                \
  }
  WARPUP_LIMIT(min)
  WARPUP_LIMIT(max)
  WARPUP_LIMIT(lowest)
  WARPUP_LIMIT(epsilon)
  WARPUP_LIMIT(round_error)
  WARPUP_LIMIT(infinity)
  WARPUP_LIMIT(quiet_NaN)
  WARPUP_LIMIT(signaling_NaN)
  WARPUP_LIMIT(denorm_min)
#undef WARPUP_LIMIT
};

// The unused parameter lets std::swap win where a program sees both.
template <class T, class... Unused>
constexpr enable_if_t<is_move_constructible_v<T> && sizeof...(Unused) == 0> swap(T& a, T& b,
                                                                                 Unused...) {
  T held = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(held);
}

template <class T, class U = T>
constexpr T exchange(T& object, U&& value) {
  T old = static_cast<T&&>(object);
  object = static_cast<U&&>(value);
  return old;
}

template <class T>
constexpr const T& as_const(T& value) {
  return value;
}

template <class T>
constexpr T* addressof(T& value) {
  return __builtin_addressof(value);
}

template <class Enum>
constexpr auto to_underlying(Enum value) {
  return static_cast<underlying_type_t<Enum>>(value);
}

}  // namespace cuda::std
