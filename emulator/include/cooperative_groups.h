// The common part of cooperative groups: blocks, tiles of a warp, coalesced groups, collectives.
#pragma once

#include <type_traits>

#include "cuda_runtime.h"

namespace cooperative_groups {

// A whole block, or some lanes of one warp.
class thread_group {
 public:
  void sync() const { lanes_ == 0 ? __syncthreads() : __syncwarp(lanes_); }
  unsigned num_threads() const {
    return lanes_ == 0 ? blockDim.x * blockDim.y * blockDim.z : __popc(lanes_);
  }
  unsigned size() const { return num_threads(); }
  unsigned thread_rank() const {
    if (lanes_ == 0) return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    return __popc(lanes_ & ((1U << ::warpup_emu::lane_id()) - 1));
  }

  // The lanes of the tile of `count` threads that the caller falls in.
  unsigned tile_lanes(unsigned count) const {
    const unsigned all = lanes_ == 0 ? ~0U : lanes_;
    const unsigned first = thread_rank() % 32 / count * count;
    unsigned tile = 0;
    for (unsigned lane = 0, rank = 0; lane < 32; ++lane) {
      if (all >> lane & 1 && rank++ - first < count) tile |= 1U << lane;
    }
    return tile;
  }

 protected:
  explicit thread_group(unsigned lanes) : lanes_(lanes) {}
  unsigned lanes_;  // 0 for a whole block
};

class thread_block : public thread_group {
 public:
  thread_block() : thread_group(0) {}
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}

  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }
  unsigned lanes() const { return lanes_; }

  template <class T>
  T shfl(T value, unsigned rank) const {
    const int lane = static_cast<int>(__fns(lanes_, 0, static_cast<int>(rank % size()) + 1));
    if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(__shfl_sync(lanes_, value, lane));
    } else {
      unsigned words[(sizeof(T) + 3) / 4] = {};
      memcpy(words, &value, sizeof(T));
      for (unsigned& word : words) word = __shfl_sync(lanes_, word, lane);
      memcpy(static_cast<void*>(&value), words, sizeof(T));
      return value;
    }
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return from(value, thread_rank() + delta);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return from(value, thread_rank() - delta);
  }
  template <class T>
  T shfl_xor(T value, unsigned flip) const {
    return from(value, thread_rank() ^ flip);
  }

  int any(int vote) const { return __any_sync(lanes_, vote); }
  int all(int vote) const { return __all_sync(lanes_, vote); }
  unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes_, vote)); }
  template <class T>
  unsigned match_any(T value) const {
    return by_rank(__match_any_sync(lanes_, value));
  }
  template <class T>
  unsigned match_all(T value, int& all_equal) const {
    return by_rank(__match_all_sync(lanes_, value, &all_equal));
  }

 private:
  template <class T>
  T from(T value, unsigned rank) const {
    return shfl(value, rank < size() ? rank : thread_rank());
  }

  // Turns a bit for each lane into a bit for each member.
  unsigned by_rank(unsigned by_lane) const {
    unsigned packed = 0;
    for (unsigned lane = 0, rank = 0; lane < 32; ++lane) {
      if (lanes_ >> lane & 1) packed |= (by_lane >> lane & 1) << rank++;
    }
    return packed;
  }

  unsigned meta_rank_, meta_size_;
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(Size <= 32, "warpup-unsupported: a tile of more than 32 threads");

 public:
  explicit thread_block_tile(const coalesced_group& tile) : coalesced_group(tile) {}
  template <class OtherParent>
  thread_block_tile(const thread_block_tile<Size, OtherParent>& other) : coalesced_group(other) {}
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

class grid_group {
 public:
  template <bool IsPossible = false>
  operator thread_group() const {
    static_assert(IsPossible, "warpup-unsupported: the whole grid as a thread_group");
    return thread_block();
  }
  static bool is_valid() { return ::warpup_emu::is_cooperative_launch(); }
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long num_threads() { return num_blocks() * thread_block().size(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
  static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  static dim3 block_index() { return blockIdx; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
  static void sync() { ::warpup_emu::grid_barrier(); }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
inline thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(coalesced_group(1U << ::warpup_emu::lane_id()));
}
inline void sync(const thread_group& group) { group.sync(); }
inline void sync(const grid_group&) { grid_group::sync(); }

template <class Group>
auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
auto group_size(const Group& group) {
  return group.size();
}

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  return coalesced_group(parent.tile_lanes(size), parent.thread_rank() / size,
                         (parent.size() + size - 1) / size);
}
template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(tiled_partition(parent, Size));
}
template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(__match_any_sync(parent.lanes(), label));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
  return labeled_partition(parent, side);
}

}  // namespace cooperative_groups
