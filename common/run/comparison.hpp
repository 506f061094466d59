// Compares one output of a job with its reference, and describes how they differ.
#pragma once

#include <cstdint>
#include <string>

#include "common/run/described_job.hpp"

namespace warpup {

class Comparison {
 public:
  // All three must outlive the comparison.
  Comparison(const DescribedArray& array, const Case& inputs, const Reference& reference);

  // Takes the output in order: all of it, or one part after another.
  void take(const Buffer& part);
  Outcome outcome() const;

  // For an output that only a sample of a grid's blocks has written. The outcome is right if all
  // that was written is right, both ends were written, and the blocks wrote their share of the
  // rest. Any other outcome calls for a run of all the blocks, and has no description.
  bool is_from_a_sample;

 private:
  struct Tally {
    uint64_t unwritten = 0, first_unwritten = UINT64_MAX, last_unwritten = 0;
    uint64_t wrong = 0, first_wrong = UINT64_MAX;
    uint64_t unchanged = 0;           // in pieces that are just as they were before the run
    long double got = 0, wanted = 0;  // at `first_wrong`
    double largest_error = 0;

    void add_gap(uint64_t first, uint64_t count);
    void add(const Tally& other);
  };

  void compare_piece(const unsigned char* data, uint64_t first, size_t count, Tally& tally) const;
  void compare_written(const unsigned char* data, uint64_t first, size_t count, Tally& tally) const;
  void compare_element(const void* got, const void* wanted, uint64_t index, Tally& tally) const;
  bool is_compared(uint64_t index) const;
  std::string name_of(uint64_t index) const;
  std::string describe_gaps() const;
  std::string describe_wrong_values() const;

  const DescribedArray& array_;
  const Case& case_;
  const Reference& reference_;
  uint64_t count_;   // of the elements that have a right value
  uint64_t stride_;  // about one element in this many is compared
  uint64_t taken_ = 0;
  Tally tally_;
};

}  // namespace warpup
