// Shuffles, votes, matches and reductions within a warp.
#pragma once

#include <type_traits>

#include "abi.h"

namespace warpup_emu {

template <class T>
union Bits {
  uint64_t bits;
  T value;
};

template <class T>
uint64_t bits_of(T value) {
  Bits<T> both{0};
  both.value = value;
  return both.bits;
}

template <class T>
T shuffle_from(unsigned mask, T value, unsigned source_lane, int width) {
  static_assert(std::is_arithmetic_v<T>, "a shuffle moves one number at a time");
  constexpr NumberKind kind = std::is_floating_point_v<T> ? NumberKind::floating
                              : std::is_signed_v<T>       ? NumberKind::signed_integer
                                                          : NumberKind::unsigned_integer;
  const Bits<T> result{shuffle(mask, bits_of(value), source_lane, width, sizeof(T), kind)};
  return result.value;
}

// A width below 32 splits the warp into groups that shuffle apart from each other.
inline unsigned first_lane_of_group(int width) {
  return lane_id() & ~static_cast<unsigned>(width - 1);
}

template <class T, class Combine>
T reduce_lanes(unsigned mask, T value, Combine combine) {
  unsigned lanes = ballot(mask, true);
  T result = shuffle_from(mask, value, __builtin_ctz(lanes), 32);
  for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1) {
    result = combine(result, shuffle_from(mask, value, __builtin_ctz(lanes), 32));
  }
  return result;
}

}  // namespace warpup_emu

// `+value` widens bool, char and short to int, as CUDA's overloads do.
template <class T>
auto __shfl_sync(unsigned mask, T value, int lane, int width = 32) {
  const unsigned source = ::warpup_emu::first_lane_of_group(width) + (lane & (width - 1));
  return ::warpup_emu::shuffle_from(mask, +value, source, width);
}

template <class T>
auto __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const unsigned lane = ::warpup_emu::lane_id();
  const bool inside = lane >= ::warpup_emu::first_lane_of_group(width) + delta % 32;
  return ::warpup_emu::shuffle_from(mask, +value, inside ? lane - delta % 32 : lane, width);
}

template <class T>
auto __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const unsigned lane = ::warpup_emu::lane_id();
  const bool inside = lane + delta % 32 < ::warpup_emu::first_lane_of_group(width) + width;
  return ::warpup_emu::shuffle_from(mask, +value, inside ? lane + delta % 32 : lane, width);
}

template <class T>
auto __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32) {
  const unsigned lane = ::warpup_emu::lane_id();
  const unsigned other = lane ^ (flip & 31);
  const bool inside = other < ::warpup_emu::first_lane_of_group(width) + width;
  return ::warpup_emu::shuffle_from(mask, +value, inside ? other : lane, width);
}

inline void __syncwarp(unsigned mask = 0xffffffff) { ::warpup_emu::sync_warp(mask); }
inline unsigned __activemask() { return ::warpup_emu::active_mask(); }
inline unsigned __ballot_sync(unsigned mask, int vote) {
  return ::warpup_emu::ballot(mask, vote != 0);
}
inline int __any_sync(unsigned mask, int vote) {
  return ::warpup_emu::ballot(mask, vote != 0) != 0;
}
inline int __all_sync(unsigned mask, int vote) {
  return ::warpup_emu::ballot(mask, vote == 0) == 0;
}
inline int __uni_sync(unsigned mask, int vote) {
  return __all_sync(mask, vote) | !__any_sync(mask, vote);
}

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  return ::warpup_emu::match_any(mask, ::warpup_emu::bits_of(value));
}

template <class T>
unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {
  const unsigned equal = __match_any_sync(mask, value);
  *all_equal = equal == __ballot_sync(mask, 1);
  return *all_equal ? mask : 0;
}

#define WARPUP_REDUCE(name, result)                                                       \
  template <class T>                                                                      \
  T name(unsigned mask, T value) {                                                        \
    return ::warpup_emu::reduce_lanes(mask, value, [](T a, T b) -> T { return result; }); \
  }
WARPUP_REDUCE(__reduce_add_sync, (a + b))
WARPUP_REDUCE(__reduce_min_sync, (a < b ? a : b))
WARPUP_REDUCE(__reduce_max_sync, (a < b ? b : a))
WARPUP_REDUCE(__reduce_and_sync, (a & b))
WARPUP_REDUCE(__reduce_or_sync, (a | b))
WARPUP_REDUCE(__reduce_xor_sync, (a ^ b))
#undef WARPUP_REDUCE
