// What CUB's classes for a whole block share, and cub::BlockReduce. Like CUB's own, they pass
// values through their TempStorage, so using that again with no barrier shows as a race.
#pragma once

#include "warp.h"

namespace cub {
namespace detail {

template <class Element, int kElements, int kX, int kY, int kZ>
class BlockCollective {
 public:
  struct TempStorage : Uninitialized<Element[kElements]> {};

 protected:
  static constexpr int kThreads = kX * kY * kZ;

  BlockCollective(const char* name, TempStorage& storage) : name_(name), slots_(storage.Alias()) {}
  explicit BlockCollective(const char* name) : BlockCollective(name, own_storage()) {}

  // A call for only the first `valid` threads may be made by a smaller block.
  void check_block(int valid = kThreads) const {
    const bool is_enough = kY * kZ == 1 && valid <= static_cast<int>(blockDim.x) && blockDim.x < kX;
    if ((blockDim.x != kX && !is_enough) || blockDim.y != kY || blockDim.z != kZ)
      cccl::fail_for_block_shape(name_, dim3(kX, kY, kZ), blockDim);
    cccl::check_is_shared(name_, slots_);
  }

  Lanes own_warp(int valid = kThreads) const {
    return {name_, true, 32, valid - rank_ / 32 * 32, 0};
  }

  void sync(int valid = kThreads) const {
    if (::warpup_emu::barrier(rank_ < valid).yes < valid)
      cccl::fail_for_absent_threads(name_, true);
  }

  const char* name_;
  Element* slots_;
  int rank_ = static_cast<int>((kZ == 1 ? 0 : threadIdx.z * kY * kX) +
                               (kY == 1 ? 0 : threadIdx.y * kX) + threadIdx.x);

 private:
  static TempStorage& own_storage() {
    __shared__ TempStorage temp_storage;
    return temp_storage;
  }
};

}  // namespace detail

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};

// Only thread 0 gets the total.
template <class T, int kX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int kY = 1,
          int kZ = 1>
class BlockReduce : public detail::BlockCollective<T, (kX * kY * kZ + 31) / 32, kX, kY, kZ> {
  using Base = typename BlockReduce::BlockCollective;

 public:
  BlockReduce() : Base("cub::BlockReduce") {}
  BlockReduce(typename Base::TempStorage& storage) : Base("cub::BlockReduce", storage) {}

  template <class Op>
  T Reduce(T value, Op op, int valid = Base::kThreads) {
    valid = valid < Base::kThreads ? valid : Base::kThreads;
    this->check_block(valid);
    value = this->own_warp(valid).reduce(value, op);
    if (this->rank_ % 32 == 0 && this->rank_ < valid) this->slots_[this->rank_ / 32] = value;
    this->sync(valid);
    for (int warp = 1; this->rank_ == 0 && warp * 32 < valid; ++warp)
      value = op(value, this->slots_[warp]);
    return value;
  }
  template <int kItems, class Op>
  T Reduce(T (&items)[kItems], Op op) {
    T own = items[0];
    for (int i = 1; i < kItems; ++i) own = op(own, items[i]);
    return Reduce(own, op);
  }

  T Sum(T value, int valid = Base::kThreads) { return Reduce(value, ::cuda::std::plus<>(), valid); }
  template <int kItems>
  T Sum(T (&items)[kItems]) {
    return Reduce(items, ::cuda::std::plus<>());
  }
};

}  // namespace cub
