// cub::WarpReduce and cub::WarpScan, which are made of shuffles.
#pragma once

#include "basics.h"

namespace cub {
namespace detail {

// Some neighboring lanes of a warp, which work together.
class Lanes {
 public:
  // Only the first `valid` of the `count` lanes have data.
  Lanes(const char* name, bool is_for_block, int count, int valid, int first_lane)
      : first_(first_lane),
        rank_(static_cast<int>(::warpup_emu::lane_id()) - first_lane),
        valid_(valid < count ? valid : count),
        mask_(low_bits(count) << first_lane) {
    const unsigned needed = low_bits(valid_) << first_lane;
    if ((::warpup_emu::ballot(mask_, true) & needed) != needed)
      cccl::fail_for_absent_threads(name, is_for_block);
  }

  int rank() const { return rank_; }
  bool is_last() const { return rank_ == valid_ - 1; }

  // The value of the lane with that rank. If there is no such lane, it is the caller's own.
  template <class T>
  T from(int rank, const T& value) const {
    const unsigned source = first_ + (rank >= 0 && rank < valid_ ? rank : rank_);
    if constexpr (std::is_arithmetic_v<T>) {
      return ::warpup_emu::shuffle_from(mask_, value, source, 32);
    } else {
      uint64_t words[(sizeof(T) + 7) / 8] = {};
      memcpy(words, static_cast<const void*>(&value), sizeof(T));
      for (uint64_t& word : words) word = ::warpup_emu::shuffle_from(mask_, word, source, 32);
      T result = value;
      memcpy(static_cast<void*>(&result), words, sizeof(T));
      return result;
    }
  }
  template <class T>
  T from_last(const T& value) const {
    return from(valid_ - 1, value);
  }

  // Only the first lane gets the total.
  template <class T, class Op>
  T reduce(T value, Op& op) const {
    for (int gap = 1; gap < valid_; gap *= 2) {
      const T other = from(rank_ + gap, value);
      if (rank_ + gap < valid_) value = op(value, other);
    }
    return value;
  }

  template <class T, class Op>
  T inclusive_scan(T value, Op& op) const {
    for (int gap = 1; gap < valid_; gap *= 2) {
      const T other = from(rank_ - gap, value);
      if (rank_ >= gap) value = op(other, value);
    }
    return value;
  }

 private:
  static unsigned low_bits(int count) { return count <= 0 ? 0 : ~0U >> (32 - count); }

  int first_, rank_, valid_;
  unsigned mask_;
};

// A warp is split into several logical ones only if their size is a power of two.
template <int kThreads>
Lanes logical_warp(const char* name, int valid = kThreads) {
  static_assert(kThreads >= 1 && kThreads <= 32, "a logical warp has from 1 to 32 threads");
  const int first = 32 % kThreads == 0 ? ::warpup_emu::lane_id() / kThreads * kThreads : 0;
  return {name, false, kThreads, valid, first};
}

}  // namespace detail

template <class T, int kThreads = 32>
class WarpReduce {
 public:
  struct TempStorage {};
  explicit WarpReduce(TempStorage&) {}

  template <class Op>
  T Reduce(T value, Op op, int valid = kThreads) {
    return detail::logical_warp<kThreads>("cub::WarpReduce", valid).reduce(value, op);
  }
  T Sum(T value, int valid = kThreads) { return Reduce(value, ::cuda::std::plus<>(), valid); }
  T Max(T value, int valid = kThreads) { return Reduce(value, ::cuda::maximum<>(), valid); }
  T Min(T value, int valid = kThreads) { return Reduce(value, ::cuda::minimum<>(), valid); }
};

template <class T, int kThreads = 32>
class WarpScan {
  using Plus = ::cuda::std::plus<>;

 public:
  struct TempStorage {};
  explicit WarpScan(TempStorage&) {}

  template <class Op>
  void InclusiveScan(T value, T& result, Op op) {
    result = lanes().inclusive_scan(value, op);
  }
  template <class Op>
  void InclusiveScan(T value, T& result, Op op, T& total) {
    const detail::Lanes warp = lanes();
    result = warp.inclusive_scan(value, op);
    total = warp.from_last(result);
  }
  template <class Op, class = std::invoke_result_t<Op&, T&, T&>>
  void InclusiveScan(T value, T& result, T start, Op op) {
    result = op(start, lanes().inclusive_scan(value, op));
  }
  template <class Op>
  void ExclusiveScan(T value, T& result, T start, Op op, T& total) {
    const detail::Lanes warp = lanes();
    const T inclusive = warp.inclusive_scan(value, op);
    const T before = warp.from(warp.rank() - 1, inclusive);
    total = warp.from_last(inclusive);
    result = warp.rank() == 0 ? start : static_cast<T>(op(start, before));
  }
  template <class Op>
  void ExclusiveScan(T value, T& result, T start, Op op) {
    T total = value;
    ExclusiveScan(value, result, start, op, total);
  }
  // With no start, the first lane's result is not defined.
  template <class Op>
  void ExclusiveScan(T value, T& result, Op op) {
    T inclusive = value;
    Scan(value, inclusive, result, op);
  }
  template <class Op>
  void Scan(T value, T& inclusive, T& exclusive, Op op) {
    const detail::Lanes warp = lanes();
    inclusive = warp.inclusive_scan(value, op);
    exclusive = warp.from(warp.rank() - 1, inclusive);
  }

  void InclusiveSum(T value, T& result) { InclusiveScan(value, result, Plus()); }
  void InclusiveSum(T value, T& result, T& total) { InclusiveScan(value, result, Plus(), total); }
  void ExclusiveSum(T value, T& result) { ExclusiveScan(value, result, T{}, Plus()); }
  void ExclusiveSum(T value, T& result, T& total) {
    ExclusiveScan(value, result, T{}, Plus(), total);
  }
  T Broadcast(T value, unsigned lane) { return lanes().from(static_cast<int>(lane), value); }

 private:
  static detail::Lanes lanes() { return detail::logical_warp<kThreads>("cub::WarpScan"); }
};

}  // namespace cub
