// Tells an endless loop from a long one. The tests in a loop that is getting somewhere, such as
// `i < n`, keep comparing new values. Those in an endless loop compare the same values again.
#pragma once

#include <cstdint>
#include <vector>

namespace warpup_emu {

class LoopWatch {
 public:
  // Call this after each slice of steps that made no other progress. The comparisons of the next
  // slice are then watched.
  void add_steps(uint64_t steps);
  void reset();

  void add_comparison(uintptr_t instruction, uint64_t left, uint64_t right);

  uint64_t steps() const { return steps_; }
  uint64_t steps_with_nothing_new() const { return steps_ - last_new_value_at_; }

 private:
  std::vector<bool> seen_;  // by the hash of a comparison
  uint32_t bits_set_ = 0, new_values_in_slice_ = 0;
  uint64_t steps_ = 0, last_new_value_at_ = 0;
};

}  // namespace warpup_emu
