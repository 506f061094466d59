// How a 16-bit floating-point number becomes an integer.
#pragma once

#include <limits>

#include "../for_editors.h"
#include "../unchecked.h"

WARPUP_BEGIN_BOTH_SIDES

namespace warpup_emu {

// Drops the fraction, and clamps. A NaN gives 0, or only the top bit if the integer has 64 bits.
template <class Integer>
WARPUP_UNCHECKED Integer whole_number(float value) {
  constexpr Integer kLowest = std::numeric_limits<Integer>::min();
  constexpr Integer kHighest = std::numeric_limits<Integer>::max();
  if (__builtin_isnan(value)) return static_cast<Integer>(sizeof(Integer) == 8 ? 1ULL << 63 : 0);
  if (value <= static_cast<float>(kLowest)) return kLowest;
  return value >= static_cast<float>(kHighest) ? kHighest : static_cast<Integer>(value);
}

}  // namespace warpup_emu

WARPUP_END_BOTH_SIDES
