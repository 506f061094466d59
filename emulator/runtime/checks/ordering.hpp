// Records which accesses of one launch are certain to happen before which. Two accesses are ordered
// only if one thread makes both, or if a barrier or __syncwarp lies between them, or if the first
// thread fences and then writes a flag (a release) that the second reads (an acquire).
#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "emulator/runtime/memory/shadow.hpp"

namespace warpup_emu {

constexpr uint32_t kWarpSize = 32;

class Ordering {
 public:
  void begin_block(Serial serial, uint32_t threads);
  uint32_t now() const { return clock_; }

  void barrier();
  // All blocks go on from this time, which must be later than any of their clocks.
  void grid_barrier(uint32_t time) { grid_barrier_time_ = time; }
  bool is_before_grid_barrier(const Stamp& earlier) const {
    return earlier.time < grid_barrier_time_;
  }
  uint32_t last_barrier() const { return barrier_time_; }
  uint32_t last_sync_of_warp(uint32_t warp) const { return warps_[warp].sync_time; }
  void sync_lanes(uint32_t warp, uint32_t lanes, bool is_whole_warp);
  // A shuffle or vote orders no accesses, but it does pass on what a lane's atomic found out.
  void share_acquired(uint32_t warp, uint32_t lanes);
  void fence(uint32_t thread, bool whole_device);
  bool has_fenced(uint32_t thread) const {
    return block_uses_fences_ && threads_[thread].fences[0].time != 0;
  }
  void release(uint32_t thread, uintptr_t address);
  void acquire(uint32_t thread, uintptr_t address);

  // Whether an earlier access in this block is this thread's own, or a barrier or __syncwarp came
  // after it.
  bool is_synchronized(const Stamp& earlier, uint32_t thread) const {
    if (earlier.thread == thread || earlier.time < barrier_time_) return true;
    if (earlier.thread / kWarpSize != thread / kWarpSize) return false;
    const Warp& warp = warps_[thread / kWarpSize];
    return earlier.time < warp.sync_time ||
           (warp.pair_times &&
            earlier.time < (*warp.pair_times)[thread % kWarpSize][earlier.thread % kWarpSize]);
  }

  // Whether the thread has acquired a flag that was released after an earlier access, in any block.
  bool was_acquired(const Stamp& earlier, uint32_t thread) const;

 private:
  struct Flag;
  struct Acquired {
    const Flag* flag;
    size_t releases;  // how many of its releases
  };
  using AcquiredSet = std::vector<Acquired>;

  // A fence publishes its thread's earlier accesses, and those it had synchronized with.
  struct Fence {
    uint32_t time = 0, barrier_time = 0, warp_time = 0;
  };
  // The device-wide fences of a block's threads that a barrier has since followed.
  struct BlockFences {
    std::vector<uint32_t> times;
    uint32_t barrier_time = 0;
  };
  struct Release {
    uint32_t thread, time;
    std::array<Fence, 2> fences;
    std::shared_ptr<const BlockFences> block_fences;
    AcquiredSet acquired;
  };
  struct Flag {
    std::vector<Release> releases;
    std::unordered_map<Serial, std::vector<size_t>> by_block;
  };
  struct Thread {
    std::array<Fence, 2> fences;  // its last fence of any kind, and its last device-wide one
    AcquiredSet acquired;
  };
  using PairTimes = std::array<std::array<uint32_t, kWarpSize>, kWarpSize>;
  struct Warp {
    uint32_t sync_time = 0;
    std::unique_ptr<PairTimes> pair_times;  // only after a __syncwarp of some of the lanes
  };

  static void merge(AcquiredSet& into, const AcquiredSet& from);
  bool publishes(const Release& release, const Stamp& earlier) const;
  void collect_fences(uint32_t first_thread, uint32_t end_thread);

  Serial serial_ = 0;
  uint32_t clock_ = 0;
  uint32_t barrier_time_ = 0, grid_barrier_time_ = 0;
  bool block_uses_fences_ = false;
  bool block_has_acquired_ = false;
  bool has_new_fences_ = false;
  std::vector<Thread> threads_;
  std::array<Warp, 32> warps_;
  std::shared_ptr<const BlockFences> block_fences_;
  AcquiredSet block_acquired_;
  std::unordered_map<uintptr_t, Flag> flags_;
};

// Calls `visit` with the number of each set bit.
template <class Visit>
void for_each_lane(uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<uint32_t>(__builtin_ctz(lanes)));
}

}  // namespace warpup_emu
