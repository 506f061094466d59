// A vector clock: the operations that are known to be finished.
#pragma once

#include <memory>

#include "emulator/runtime/memory/shadow.hpp"

namespace warpup_emu {

// It holds every operation before its floor, and for each stream those up to a certain one. An
// operation is named by its first serial. Copies share a tree, and what the floor has passed is
// dropped, so a clock stays cheap in a program that has made many thousands of streams.
class Clock {
 public:
  bool has(uint32_t stream, Serial operation) const;
  void add(uint32_t stream, Serial operation);
  void join(const Clock& other);

  Serial floor() const { return floor_; }
  void raise_floor(Serial floor);

  // No operation in the clock starts after this serial.
  Serial newest() const;
  // An operation that was added to `other` and is not in this clock, or 0.
  Serial one_missing_from(const Clock& other) const;

  struct Node;

 private:
  std::shared_ptr<const Node> root_;
  Serial floor_ = 1;
  // The last entry that was added stays out of the tree, as the next is mostly for the same stream.
  uint32_t last_stream_ = 0;
  Serial last_ = 0;
};

}  // namespace warpup_emu
