// Thrust's distributions of random numbers, which both sides can use.
#pragma once

#include "random_engines.h"
#include "warpup_emu/cccl_calls.h"

namespace thrust {
namespace random {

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

using random::normal_distribution, random::uniform_int_distribution;
using random::uniform_real_distribution;

}  // namespace thrust
