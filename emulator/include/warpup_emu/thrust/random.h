// Thrust's random numbers, which both sides can make. The engines are those of the C++ standard.
#pragma once

#include "warpup_emu/cccl_calls.h"
#include "warpup_emu/libcudacxx/math.h"

namespace thrust {
namespace random {

// A modulus of 0 stands for 2 to the power of the type's bits.
template <class Number, Number kFactor, Number kAdded, Number kModulus>
class linear_congruential_engine {
 public:
  using result_type = Number;
  static constexpr Number multiplier = kFactor, increment = kAdded, modulus = kModulus;
  static constexpr Number min = kAdded == 0 ? 1 : 0, max = kModulus - 1, default_seed = 1;

  explicit linear_congruential_engine(Number value = default_seed) { seed(value); }
  void seed(Number value = default_seed) {
    state_ = reduced(value);
    if (state_ == 0 && reduced(kAdded) == 0) state_ = 1;
  }
  Number operator()() { return state_ = reduced(Wide{state_} * kFactor + kAdded); }
  void discard(unsigned long long count) {
    Number state = state_;
    for (Number factor = kFactor, added = kAdded; count != 0; count /= 2) {
      if (count % 2 == 1) state = reduced(Wide{state} * factor + added);
      added = reduced(Wide{added} * factor + added);
      factor = reduced(Wide{factor} * factor);
    }
    state_ = state;
  }
  friend bool operator==(linear_congruential_engine a, linear_congruential_engine b) {
    return a.state_ == b.state_;
  }
  friend bool operator!=(linear_congruential_engine a, linear_congruential_engine b) {
    return a.state_ != b.state_;
  }

 private:
  using Wide = std::conditional_t<sizeof(Number) <= 4, uint64_t, __uint128_t>;
  [[gnu::always_inline]] static Number reduced(Wide value) {
    if constexpr (kModulus != 0) value %= kModulus;
    return static_cast<Number>(value);
  }

  Number state_;
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;

template <class Real = double>
class uniform_real_distribution {
 public:
  using result_type = Real;

  explicit uniform_real_distribution(Real low = 0, Real high = 1) : low_(low), high_(high) {}
  template <class Engine>
  Real operator()(Engine& engine) const {
    const Real fraction = static_cast<Real>(engine() - Engine::min) /
                          (1 + static_cast<Real>(Engine::max - Engine::min));
    // A GPU fuses the two steps, and the host does not.
    return ::warpup_emu::is_on_device() ? std::fma(fraction, high_ - low_, low_)
                                        : fraction * (high_ - low_) + low_;
  }
  Real a() const { return low_; }
  Real b() const { return high_; }
  Real min() const { return low_; }
  Real max() const { return high_; }
  void reset() {}

 private:
  Real low_, high_;
};

template <class Whole = int>
class uniform_int_distribution {
 public:
  using result_type = Whole;

  explicit uniform_int_distribution(Whole low = 0,
                                    Whole high = ::cuda::std::numeric_limits<Whole>::max())
      : low_(low), high_(high) {}
  template <class Engine>
  Whole operator()(Engine& engine) const {
    return static_cast<Whole>(uniform_real_distribution<>(low_, high_ + 1.0)(engine));
  }
  Whole a() const { return low_; }
  Whole b() const { return high_; }
  Whole min() const { return low_; }
  Whole max() const { return high_; }
  void reset() {}

 private:
  Whole low_, high_;
};

template <class Real = double>
class normal_distribution {
 public:
  using result_type = Real;

  explicit normal_distribution(Real mean = 0, Real deviation = 1)
      : mean_(mean), deviation_(deviation) {}

  // One number from the engine is a place on the bell curve, counted from its nearer end.
  template <class Engine>
  Real operator()(Engine& engine) const {
    constexpr auto kRange = Engine::max - Engine::min;
    const auto drawn = engine() - Engine::min;
    const bool is_above_mean = drawn > kRange / 2;
    const double tail =
        (static_cast<double>(is_above_mean ? kRange - drawn : drawn) + 0.5) / kRange;
    const double distance = deviation_ * ::warpup_emu::cccl::deviations_for_tail(tail);
    return static_cast<Real>(is_above_mean ? mean_ + distance : mean_ - distance);
  }
  Real mean() const { return mean_; }
  Real stddev() const { return deviation_; }
  void reset() {}

 private:
  Real mean_, deviation_;
};

}  // namespace random

using random::default_random_engine, random::linear_congruential_engine;
using random::minstd_rand, random::minstd_rand0, random::normal_distribution;
using random::uniform_int_distribution, random::uniform_real_distribution;

}  // namespace thrust
