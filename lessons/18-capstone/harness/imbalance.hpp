// Checks the reduction of a plate solver by itself. Within a solve, its value is only compared with
// a tolerance, and on small plates, which hides most ways of getting it wrong.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "common/core/row.hpp"
#include "lessons/18-capstone/harness/plate_verifier.hpp"

namespace warpup {

using LargestImbalance = std::function<float(const float* plate, size_t side, float* block_maxima)>;

// For the emulator only. Both arrays are pinned, so that host code and kernels can use them alike.
Row imbalance_row(RowName name, const LargestImbalance& largest);

// For the emulator only. It solves a plate that is too large to settle there up to its first test,
// which shows whether the solver's own scratch space is large enough, and whether it heeds the
// tolerance.
Row first_test_row(RowName name, const SolveFunction& solve);

Goal threads_combine_their_values();

}  // namespace warpup
