// Judges the result of a sum.
#pragma once

#include <cstdint>

#include "common/core/trial.hpp"

namespace warpup {

// The right total of n values, in a type wider than any that is being judged.
struct SumReference {
  uint64_t n = 0;
  long double total = 0;
  long double first = 0, last = 0;  // values, for recognizing the commonest slips
  bool has_negative_values = false;
};

// For data that adds up exactly in any order.
Outcome judge_exact_sum(long double got, const SumReference& reference);

// For positive data. Each addition from leaf to root can be off by `rounding` of the total; a
// sequential sum is a tree of depth n.
Outcome judge_rounded_sum(long double got, const SumReference& reference, double depth,
                          double rounding);

}  // namespace warpup
