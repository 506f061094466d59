// Thrust's engines for random numbers. All but taus88 are those of the C++ standard.
#pragma once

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

template <class Number, size_t kBits, size_t kShortLag, size_t kLongLag>
class subtract_with_carry_engine {
 public:
  using result_type = Number;
  static constexpr Number min = 0, max = (Number{1} << kBits) - 1, default_seed = 19780503;

  explicit subtract_with_carry_engine(Number value = default_seed) { seed(value); }
  void seed(Number value = default_seed) {
    linear_congruential_engine<Number, 40014, 0, 2147483563> source(value == 0 ? default_seed
                                                                               : value);
    for (Number& number : history_) number = source() & max;
    carry_ = history_[kLongLag - 1] == 0 ? 1 : 0;
    oldest_ = 0;
  }
  Number operator()() {
    const Number recent = history_[(oldest_ + kLongLag - kShortLag) % kLongLag];
    const Number taken = history_[oldest_] + carry_;
    const Number next = history_[oldest_] = (recent - taken) & max;
    carry_ = recent < taken ? 1 : 0;
    oldest_ = (oldest_ + 1) % kLongLag;
    return next;
  }
  void discard(unsigned long long count) {
    for (; count > 0; --count) (*this)();
  }

 private:
  Number history_[kLongLag];
  Number carry_;
  size_t oldest_;
};

// Uses the first `kUsed` of every `kBlock` numbers.
template <class Engine, size_t kBlock, size_t kUsed>
class discard_block_engine {
 public:
  using result_type = typename Engine::result_type;
  static constexpr result_type min = Engine::min, max = Engine::max;

  explicit discard_block_engine(result_type value = Engine::default_seed) : engine_(value) {}
  void seed(result_type value = Engine::default_seed) { *this = discard_block_engine(value); }
  result_type operator()() {
    if (used_ == kUsed) engine_.discard(kBlock - kUsed);
    used_ = used_ % kUsed + 1;
    return engine_();
  }
  void discard(unsigned long long count) {
    for (; count > 0; --count) (*this)();
  }

 private:
  Engine engine_;
  size_t used_ = 0;
};

using ranlux24_base = subtract_with_carry_engine<uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<uint64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

// L'Ecuyer's generator of 1996, which combines three shift registers.
class taus88 {
 public:
  using result_type = uint32_t;
  static constexpr uint32_t min = 0, max = UINT32_MAX;

  explicit taus88(uint32_t value = 341) : a_(value), b_(value), c_(value) {}
  void seed(uint32_t value = 341) { a_ = b_ = c_ = value; }
  uint32_t operator()() {
    a_ = (a_ & ~1U) << 12 ^ (a_ << 13 ^ a_) >> 19;
    b_ = (b_ & ~7U) << 4 ^ (b_ << 2 ^ b_) >> 25;
    c_ = (c_ & ~15U) << 17 ^ (c_ << 3 ^ c_) >> 11;
    return a_ ^ b_ ^ c_;
  }
  void discard(unsigned long long count) {
    for (; count > 0; --count) (*this)();
  }

 private:
  uint32_t a_, b_, c_;
};

}  // namespace random

using random::default_random_engine, random::discard_block_engine;
using random::linear_congruential_engine, random::minstd_rand, random::minstd_rand0;
using random::ranlux24, random::ranlux24_base, random::ranlux48, random::ranlux48_base;
using random::subtract_with_carry_engine, random::taus88;

}  // namespace thrust
