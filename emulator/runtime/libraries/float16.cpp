// The arithmetic of half and bfloat16. It is done in doubles, which have so many more digits that
// a sum or a product still rounds as if it were exact.

#include "emulator/runtime/libraries/float16.hpp"

#include <cmath>

namespace warpup_emu {
namespace {

// `rounded` plus `error` is an exact value. Making the last digit odd records that something was
// lost, so that a second rounding does not mistake the value for a tie.
double with_odd_last_digit(double rounded, double error) {
  if (error == 0 || !std::isfinite(rounded) || same_bits<uint64_t>(rounded) % 2 == 1)
    return rounded;
  return std::nextafter(rounded, error > 0 ? HUGE_VAL : -HUGE_VAL);
}

}  // namespace

float widen16(Format16 format, uint16_t bits) {
  return format == Format16::half ? float_of_half(bits) : float_of_bfloat16(bits);
}

uint16_t round16(Format16 format, double value, Round mode) {
  return format == Format16::half ? half_of(value, mode) : bfloat16_of(value, mode);
}

uint16_t round_whole16(Format16 format, long double whole, Round mode) {
  const auto rounded = static_cast<double>(whole);
  return round16(format, with_odd_last_digit(rounded, static_cast<double>(whole - rounded)), mode);
}

uint16_t add16(Format16 format, uint16_t a, uint16_t b) {
  return round16(format, double{widen16(format, a)} + widen16(format, b), Round::rn);
}

uint16_t multiply16(Format16 format, uint16_t a, uint16_t b) {
  return round16(format, double{widen16(format, a)} * widen16(format, b), Round::rn);
}

uint16_t multiply_add16(Format16 format, uint16_t a, uint16_t b, uint16_t c) {
  const double product = double{widen16(format, a)} * widen16(format, b);
  const double addend = widen16(format, c), sum = product + addend;
  // Knuth's two-sum finds exactly what the sum has lost.
  const double part = sum - product;
  const double error = (product - (sum - part)) + (addend - part);
  return round16(format, with_odd_last_digit(sum, error), Round::rn);
}

}  // namespace warpup_emu
