// A vector clock: the operations that are known to be finished.
#pragma once

#include <memory>

#include "emulator/runtime/memory/shadow.hpp"

namespace warpup_emu {

// A clock holds every operation before a serial that is called its floor, and for each stream the
// operations up to a certain one. An operation is named by its first serial. Copies of a clock
// share one tree, and entries below the floor are dropped, so a clock stays cheap even with
// thousands of streams.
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
