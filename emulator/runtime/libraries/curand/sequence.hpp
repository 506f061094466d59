// The random numbers behind all of cuRAND's generators. They come from Philox4x32-10 (Salmon et
// al., "Parallel Random Numbers: As Easy as 1, 2, 3", 2011), which scrambles a counter with a key.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "warpup_emu/curand/generators.h"
#include "warpup_emu/curand/states.h"

namespace warpup_emu::random_numbers {

// Each kind of generator has other numbers for the same seed.
inline uint64_t key_for(curandRngType_t type, uint64_t seed) {
  if (type == CURAND_RNG_PSEUDO_DEFAULT) type = CURAND_RNG_PSEUDO_XORWOW;
  return seed ^ (uint64_t{CURAND_RNG_PSEUDO_PHILOX4_32_10} - type) * 0x9E3779B97F4A7C15;
}

using Words = std::array<uint32_t, 4>;

inline Words philox(uint64_t key, uint64_t subsequence, uint64_t counter) {
  const auto low = [](uint64_t both) { return static_cast<uint32_t>(both); };
  const auto high = [](uint64_t both) { return static_cast<uint32_t>(both >> 32); };
  Words words = {low(counter), high(counter), low(subsequence), high(subsequence)};
  for (uint32_t round = 0; round < 10; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * words[0],
                   second = uint64_t{0xCD9E8D57} * words[2];
    words = {high(second) ^ words[1] ^ (low(key) + round * 0x9E3779B9), low(second),
             high(first) ^ words[3] ^ (high(key) + round * 0xBB67AE85), low(first)};
  }
  return words;
}

// Draws from a state. Every number takes one position, whatever its distribution, so that a program
// which keeps its threads apart with offsets never gets the same number twice.
class Sequence {
 public:
  explicit Sequence(RandomState& state) : state_(state) {}

  uint32_t word() {
    const uint64_t position = state_.position++;
    if (position / 4 != counter_)
      words_ = philox(state_.seed, state_.subsequence, counter_ = position / 4);
    return words_[position % 4];
  }

  float uniform() { return static_cast<float>(word()) * 0x1p-32F + 0x1p-33F; }
  double uniform_double() { return two_uniforms()[0]; }

  // The Box-Muller transform.
  double normal() {
    const auto [radius, angle] = two_uniforms();
    return std::sqrt(-2 * std::log(radius)) * std::cos(2 * M_PI * angle);
  }
  double log_normal(double mean, double deviation) { return std::exp(mean + deviation * normal()); }

  // Subtracts the chance of each count from a uniform number until nothing is left. It goes outward
  // from the likeliest count, which takes about as many steps as the square root of the mean.
  uint32_t poisson(double mean) {
    double left = uniform_double();
    if (!(mean > 0)) return 0;
    if (mean >= UINT32_MAX) return UINT32_MAX;
    const double likeliest = std::floor(mean);
    int sign = 0;
    double above = std::exp(likeliest * std::log(mean) - mean - lgamma_r(likeliest + 1, &sign));
    double below = above * likeliest / mean;
    for (uint32_t step = 0; above + below > 0x1p-60; ++step) {
      if ((left -= above) <= 0) return static_cast<uint32_t>(likeliest) + step;
      if ((left -= below) <= 0) return static_cast<uint32_t>(likeliest) - step - 1;
      above *= mean / (likeliest + step + 1);
      below *= (likeliest - step - 1) / mean;
    }
    return static_cast<uint32_t>(likeliest);
  }

 private:
  // These need more bits than a position's one word, so they take four from under another key.
  std::array<double, 2> two_uniforms() {
    const Words words =
        philox(state_.seed ^ 0xC2B2AE3D27D4EB4F, state_.subsequence, state_.position++);
    const auto fraction = [](uint64_t high, uint64_t low) {
      return static_cast<double>(((high << 32 | low) >> 11) + 1) * 0x1p-53;
    };
    return {fraction(words[0], words[1]), fraction(words[2], words[3])};
  }

  RandomState& state_;
  uint64_t counter_ = UINT64_MAX;  // the one that `words_` came from
  Words words_{};
};

}  // namespace warpup_emu::random_numbers
