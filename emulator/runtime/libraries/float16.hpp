// Conversions of half and bfloat16, for native code that does many of them.
#pragma once

#include <algorithm>
#include <cstring>

#include "warpup_emu/half/abi.h"

namespace warpup_emu {

template <class To, class From>
To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline float float_of_bfloat16(uint16_t bits) { return same_bits<float>(uint32_t{bits} << 16); }

inline float float_of_half(uint16_t bits) {
  constexpr uint32_t kSmallestNormal = 0x0400, kInfinity = 0x7C00;
  const uint32_t sign = uint32_t{bits} >> 15 << 31, magnitude = bits & 0x7FFFU;
  if (magnitude - kSmallestNormal < kInfinity - kSmallestNormal)
    return same_bits<float>(sign | ((magnitude << 13) + ((127U - 15) << 23)));
  if (magnitude < kSmallestNormal)
    return same_bits<float>(sign | same_bits<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F));
  return same_bits<float>(magnitude == kInfinity ? sign | 0x7F800000U : 0x7FFFFFFFU);
}

// Rounds to the 16-bit format that has this many bits after the binary point.
template <int kFractionBits>
uint16_t round_to_16_bits(double value, Round mode) {
  constexpr uint64_t kInfinity = 0x7FFFU >> kFractionBits << kFractionBits;
  constexpr int kLowestExponent = 2 - (1 << (14 - kFractionBits));
  const auto bits = same_bits<uint64_t>(value);
  const uint64_t sign = bits >> 63 << 15, fraction = bits << 12 >> 12;
  const int exponent = static_cast<int>(bits >> 52 & 0x7FF) - 1023;
  if (exponent == 1024) return static_cast<uint16_t>(fraction != 0 ? 0x7FFF : sign | kInfinity);

  // A subnormal result keeps the lowest exponent, and so loses more digits.
  const int kept_exponent = std::max(exponent, kLowestExponent);
  const int lost = std::min(52 - kFractionBits + kept_exponent - exponent, 63);
  const uint64_t digits = fraction | (exponent > -1023 ? uint64_t{1} << 52 : 0);
  const uint64_t rest = digits & ((uint64_t{1} << lost) - 1), halfway = uint64_t{1} << (lost - 1);
  // The leading 1 of the digits adds one to the exponent, and so does a carry from rounding.
  uint64_t result =
      (static_cast<uint64_t>(kept_exponent - kLowestExponent) << kFractionBits) + (digits >> lost);
  const bool is_away_from_zero = mode == (sign != 0 ? Round::rd : Round::ru);
  if (mode == Round::rn ? rest + result % 2 > halfway : is_away_from_zero && rest != 0) ++result;
  const uint64_t largest = mode == Round::rn || is_away_from_zero ? kInfinity : kInfinity - 1;
  return static_cast<uint16_t>(sign | std::min(result, largest));
}

inline uint16_t half_of(double value, Round mode = Round::rn) {
  return round_to_16_bits<10>(value, mode);
}
inline uint16_t bfloat16_of(double value, Round mode = Round::rn) {
  return round_to_16_bits<7>(value, mode);
}

}  // namespace warpup_emu
