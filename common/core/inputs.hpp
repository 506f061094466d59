// Test data. Each value depends only on the seed and its index, so any piece can be made, or made
// again to check an answer, without storing the rest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "common/core/row.hpp"

namespace warpup {

// Loops shorter than this are not worth waking other threads for.
constexpr uint64_t kWorthThreads = 1'000'000;

// SplitMix64's mixing function.
inline uint64_t random_bits(uint64_t seed, uint64_t index) {
  uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15 + seed * 0xD1342543DE82EF95;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

struct AddInputs {
  float a, b;
};

// a is in [1, 2) and b in [4, 8), so that neither, nor twice either, is ever their sum.
inline AddInputs add_inputs(uint64_t seed, uint64_t index) {
  const uint64_t bits = random_bits(seed, index);
  constexpr float kUnit = 1.0F / (1 << 23);
  return {1 + static_cast<float>(static_cast<int32_t>(bits >> 41)) * kUnit,
          4 + static_cast<float>(static_cast<int32_t>(bits & 0x7fffff)) * kUnit * 4};
}

// Whole numbers that add up exactly in any order, so that one dropped element shows. The doubles
// are too large for a float total, and the ints overflow a 32-bit one.
template <class T>
class WholeNumbers {
 public:
  WholeNumbers(uint64_t seed, uint64_t n) : seed_(seed), n_(n) {
    // A float counts exactly to 2^24. Beyond that many elements, most have to be zero.
    constexpr uint64_t kLimit = std::is_same_v<T, float> ? uint64_t{1} << 24 : uint64_t{1} << 53;
    const uint64_t most = std::is_same_v<T, double> ? uint64_t{1} << 40 : uint64_t{1} << 30;
    while (n / (sparse_mask_ + 1) + (sparse_mask_ == 0 ? 1 : 2 * kDenseEnds + 1) >= kLimit)
      sparse_mask_ = sparse_mask_ * 2 + 1;
    while (sparse_mask_ == 0 && value_mask_ + 1 < most && 2 * (value_mask_ + 1) * (n + 1) < kLimit)
      value_mask_ = value_mask_ * 2 + 1;
  }

  T operator()(uint64_t index) const {
    if (sparse_mask_ == 0)
      return static_cast<T>(static_cast<int64_t>(1 + (random_bits(seed_, index) & value_mask_)));
    // One in each run of elements, at a random place in it, and all of those near the ends.
    const bool is_chosen = ((random_bits(seed_, index | sparse_mask_) ^ index) & sparse_mask_) == 0;
    return is_chosen || index < kDenseEnds || index + kDenseEnds >= n_ ? 1 : 0;
  }

 private:
  static constexpr uint64_t kDenseEnds = 4096;

  uint64_t seed_, n_;
  uint64_t sparse_mask_ = 0, value_mask_ = 0;
};

// Fractions in (0, 1], or ints of both signs.
template <class T>
T ordinary_value(uint64_t seed, uint64_t index) {
  const uint64_t bits = random_bits(seed, index);
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(bits >> 32);
  } else {
    return static_cast<T>(static_cast<double>(static_cast<int64_t>(bits >> 11) + 1) * 0x1p-53);
  }
}

// The buffers that the rows of one table share. Only the latest are kept, so the memory that a
// program needs is that of its largest table.
struct SharedInputs {
  virtual ~SharedInputs() = default;
  Case made_for;
};

inline std::shared_ptr<SharedInputs>& latest_inputs() {
  static auto& latest = *new std::shared_ptr<SharedInputs>();  // CUDA may be gone by exit
  return latest;
}

template <class Inputs>
std::shared_ptr<Inputs> inputs_for(const Case& wanted) {
  Case whole = wanted;
  whole.n = std::max(wanted.n, wanted.capacity);
  auto latest = std::dynamic_pointer_cast<Inputs>(latest_inputs());
  if (latest && latest->made_for.n == whole.n && latest->made_for.seed == whole.seed &&
      latest->made_for.misalignment == whole.misalignment)
    return latest;
  latest = std::make_shared<Inputs>();
  latest->made_for = whole;
  latest_inputs() = latest;
  return latest;
}

}  // namespace warpup
