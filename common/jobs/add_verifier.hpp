// Compares the output of an add with the right one, and describes how they differ.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/core/row.hpp"

namespace warpup {

class AddVerifier {
 public:
  explicit AddVerifier(uint64_t seed) : seed_(seed) {}

  // Takes the output in order, piece by piece.
  void take(const float* values, size_t count);
  Outcome outcome() const;

 private:
  void note_mismatch(uint64_t index, float value);
  std::string describe_gaps() const;
  std::string describe_wrong_values() const;

  uint64_t seed_;
  uint64_t seen_ = 0;
  uint64_t unwritten_ = 0, first_unwritten_ = 0, last_unwritten_ = 0;
  uint64_t wrong_ = 0, first_wrong_ = 0;
  float first_wrong_value_ = 0;
};

}  // namespace warpup
