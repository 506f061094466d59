// What an atomic returns, and how a sum of floats is rounded, depend on the order of the blocks. So
// a block waits at its first atomic on global memory until all earlier blocks have finished. Most
// such blocks do their atomics last, and then the workers lose little time.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "emulator/runtime/screen/marks.hpp"

namespace warpup_emu {

class Turns {
 public:
  static constexpr uint64_t kNoBlock = UINT64_MAX;

  // A worker says which block it runs. Before it asks for more, it names one that cannot be later.
  void note_block(unsigned worker, uint64_t block) { workers_[worker].block = block; }

  bool is_turn_of(unsigned worker) const {
    for (unsigned other = 0; other < kMostWorkers; ++other) {
      if (other != worker && workers_[other].block <= workers_[worker].block) return false;
    }
    return true;
  }

  std::atomic<bool> are_needed = false;

 private:
  struct alignas(64) Worker {
    std::atomic<uint64_t> block = kNoBlock;
  };
  std::array<Worker, kMostWorkers> workers_;
};

}  // namespace warpup_emu
