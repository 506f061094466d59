// Test data. Each value depends only on a seed and its index, so any piece of an input can be made,
// or made again to check an answer, without storing the rest.
#pragma once

#include <cstdint>
#include <functional>

namespace warpup {

// SplitMix64's mixing function.
inline uint64_t random_bits(uint64_t seed, uint64_t index) {
  uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15 + seed * 0xD1342543DE82EF95;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// Evenly spaced numbers to pick from: `count` of them, at most 2^32, starting at `low`.
struct Range {
  double low, step;
  uint64_t count;

  double pick(uint64_t bits) const {
    return low + step * static_cast<double>(static_cast<int64_t>((bits >> 32) * count >> 32));
  }
};

inline Range uniform(double low, double high) {
  return {low, (high - low) * 0x1p-32, uint64_t{1} << 32};
}

// Both ends are included.
inline Range whole_numbers(int64_t low, int64_t high) {
  return {static_cast<double>(low), 1, static_cast<uint64_t>(high - low + 1)};
}

// An input as a reference sees it. It can be indexed like an array, and is cheap to copy.
template <class T>
struct Values {
  using Formula = std::function<T(const void* shape, uint64_t index, uint64_t bits)>;

  uint64_t seed;
  Range range;
  const Formula* formula;  // if this is not null, it is used in place of the range
  const void* shape;

  T operator[](uint64_t index) const {
    const uint64_t bits = random_bits(seed, index);
    return formula != nullptr ? (*formula)(shape, index, bits) : static_cast<T>(range.pick(bits));
  }
};

}  // namespace warpup
