#include "emulator/runtime/checks/loop_watch.hpp"

#include <cstring>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {
namespace {

constexpr int kHashBits = 21;

template <class Number>
[[gnu::always_inline]] inline void on_comparison(Number left, Number right, uintptr_t caller) {
  if (context.loop_watch == nullptr) return;
  uint64_t left_bits = 0, right_bits = 0;
  std::memcpy(&left_bits, &left, sizeof left);
  std::memcpy(&right_bits, &right, sizeof right);
  context.loop_watch->add_comparison(caller, left_bits, right_bits);
}

}  // namespace

void LoopWatch::add_steps(uint64_t steps) {
  constexpr uint64_t kStepsUnwatched = 1'000'000;  // Most loops are over by then.
  steps_ += steps;
  if (steps_ < kStepsUnwatched) {
    last_new_value_at_ = steps_;
    return;
  }
  if (new_values_in_slice_ > 0 || seen_.empty()) last_new_value_at_ = steps_;
  new_values_in_slice_ = 0;
  // A table that is too full would take new values for old ones.
  if (seen_.empty() || bits_set_ > seen_.size() / 8) {
    seen_.assign(size_t{1} << kHashBits, false);
    bits_set_ = 0;
  }
  context.loop_watch = this;
}

void LoopWatch::reset() {
  seen_.clear();
  new_values_in_slice_ = 0;
  steps_ = last_new_value_at_ = 0;
  context.loop_watch = nullptr;
}

void LoopWatch::add_comparison(uintptr_t instruction, uint64_t left, uint64_t right) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  constexpr uint32_t kEnoughNewValues = 1000;
  const auto mix = [](uint64_t hash, uint64_t value) { return (hash ^ hash >> 29 ^ value) * kOdd; };
  auto seen = seen_[mix(mix(mix(instruction, 0), left), right) >> (64 - kHashBits)];
  if (seen) return;
  seen = true;
  ++bits_set_;
  if (++new_values_in_slice_ == kEnoughNewValues) context.loop_watch = nullptr;
}

}  // namespace warpup_emu

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a part of a name.
#define WARPUP_COMPARISON_HOOK(name, Number)                     \
  void __sanitizer_cov_trace_##name(Number left, Number right) { \
    warpup_emu::on_comparison(left, right, WARPUP_CALLER);       \
  }

extern "C" {

WARPUP_COMPARISON_HOOK(cmp1, uint8_t)
WARPUP_COMPARISON_HOOK(cmp2, uint16_t)
WARPUP_COMPARISON_HOOK(cmp4, uint32_t)
WARPUP_COMPARISON_HOOK(cmp8, uint64_t)
WARPUP_COMPARISON_HOOK(const_cmp1, uint8_t)
WARPUP_COMPARISON_HOOK(const_cmp2, uint16_t)
WARPUP_COMPARISON_HOOK(const_cmp4, uint32_t)
WARPUP_COMPARISON_HOOK(const_cmp8, uint64_t)
WARPUP_COMPARISON_HOOK(cmpf, float)
WARPUP_COMPARISON_HOOK(cmpd, double)

void __sanitizer_cov_trace_switch(uint64_t value, const void*) {
  warpup_emu::on_comparison(value, uint64_t{0}, WARPUP_CALLER);
}

}  // extern "C"
