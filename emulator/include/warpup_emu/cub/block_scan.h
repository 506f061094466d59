// cub::BlockScan. Each call takes one value or an array from each thread, and may end with a
// variable for the block's total, or with a function that turns that total into a start.
#pragma once

#include "block.h"

namespace cub {

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

// There is a slot for each warp's total, and one more for the start.
template <class T, int kX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int kY = 1, int kZ = 1>
class BlockScan : public detail::BlockCollective<T, (kX * kY * kZ + 31) / 32 + 1, kX, kY, kZ> {
  using Base = typename BlockScan::BlockCollective;
  using Plus = ::cuda::std::plus<>;
  static constexpr int kWarps = (Base::kThreads + 31) / 32;

  template <class Op>
  using if_operator = std::enable_if_t<std::is_invocable_v<Op&, T&, T&>, int>;

 public:
  BlockScan() : Base("cub::BlockScan") {}
  BlockScan(typename Base::TempStorage& storage) : Base("cub::BlockScan", storage) {}

  template <class In, class Out, class... Last>
  void InclusiveSum(const In& in, Out& out, Last&... last) {
    scan(true, in, out, nullptr, Plus(), last...);
  }
  template <class In, class Out, class... Last>
  void ExclusiveSum(const In& in, Out& out, Last&... last) {
    const T zero{};
    scan(false, in, out, &zero, Plus(), last...);
  }
  template <class In, class Out, class Op, class... Last, if_operator<Op> = 0>
  void InclusiveScan(const In& in, Out& out, Op op, Last&... last) {
    scan(true, in, out, nullptr, op, last...);
  }
  template <class In, class Out, class Op, class... Last, if_operator<Op> = 0>
  void InclusiveScan(const In& in, Out& out, T start, Op op, Last&... last) {
    scan(true, in, out, &start, op, last...);
  }
  template <class In, class Out, class Op, class... Last, if_operator<Op> = 0>
  void ExclusiveScan(const In& in, Out& out, Op op, Last&... last) {
    scan(false, in, out, nullptr, op, last...);
  }
  template <class In, class Out, class Op, class... Last, if_operator<Op> = 0>
  void ExclusiveScan(const In& in, Out& out, T start, Op op, Last&... last) {
    scan(false, in, out, &start, op, last...);
  }

 private:
  // The total of some values, of which there may be none yet.
  template <class Op>
  struct Total {
    void add(const T& next) {
      value = is_empty ? next : static_cast<T>(op(value, next));
      is_empty = false;
    }
    Op& op;
    T value;
    bool is_empty = true;
  };

  template <class In, class Out, class Op, class... Last>
  void scan(bool is_inclusive, const In& in, Out& out, const T* start, Op op, Last&... last) {
    if constexpr (std::is_array_v<In>) {
      scan_items(is_inclusive, in, out, std::extent_v<In>, start, op, last...);
    } else {
      const T value = in;
      scan_items(is_inclusive, &value, &out, 1, start, op, last...);
    }
  }

  template <class Op, class... Last>
  void scan_items(bool is_inclusive, const T* in, T* out, int items, const T* start, Op& op,
                  Last&... last) {
    this->check_block();
    T own = in[0];
    for (int i = 1; i < items; ++i) own = op(own, in[i]);
    const detail::Lanes warp = this->own_warp();
    const T in_warp = warp.inclusive_scan(own, op);
    const T before_in_warp = warp.from(warp.rank() - 1, in_warp);
    if (warp.is_last()) this->slots_[this->rank_ / 32] = in_warp;
    this->sync();

    Total<Op> before{op, start != nullptr ? *start : own, start == nullptr};
    (use_total(last, before), ...);
    for (int earlier = 0; earlier < this->rank_ / 32; ++earlier) before.add(this->slots_[earlier]);
    if (warp.rank() > 0) before.add(before_in_warp);
    for (int i = 0; i < items; ++i) {
      const T value = in[i];
      if (!is_inclusive) out[i] = before.value;
      before.add(value);
      if (is_inclusive) out[i] = before.value;
    }
  }

  template <class Op>
  T block_total(Op& op) const {
    T total = this->slots_[0];
    for (int warp = 1; warp < kWarps; ++warp) total = op(total, this->slots_[warp]);
    return total;
  }

  template <class Op>
  void use_total(T& total, Total<Op>& before) {
    total = block_total(before.op);
  }

  // The whole first warp calls the function, and only its first lane's answer counts.
  template <class Callback, class Op>
  void use_total(Callback& start_for, Total<Op>& before) {
    if (this->rank_ < 32) {
      const T start = start_for(block_total(before.op));
      if (this->rank_ == 0) this->slots_[kWarps] = start;
    }
    this->sync();
    before.value = this->slots_[kWarps];
    before.is_empty = false;
  }
};

}  // namespace cub
