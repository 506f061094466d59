// cub::BlockHistogram. As with CUB's own, the counts are complete only after a barrier.
#pragma once

#include "block.h"

namespace cub {

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int kX, int kItems, int kBins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int kY = 1, int kZ = 1>
class BlockHistogram : public detail::BlockCollective<char, 1, kX, kY, kZ> {
  using Base = typename BlockHistogram::BlockCollective;

 public:
  BlockHistogram() : Base("cub::BlockHistogram") {}
  BlockHistogram(typename Base::TempStorage& storage) : Base("cub::BlockHistogram", storage) {}

  template <class Counter>
  void InitHistogram(Counter* counters) {
    this->check_block();
    for (int bin = this->rank_; bin < kBins; bin += Base::kThreads) counters[bin] = 0;
  }
  template <class Counter>
  void Composite(T (&items)[kItems], Counter* counters) {
    this->check_block();
    for (const T& item : items) atomicAdd(counters + item, Counter{1});
  }
  template <class Counter>
  void Histogram(T (&items)[kItems], Counter* counters) {
    InitHistogram(counters);
    this->sync();
    Composite(items, counters);
  }
};

}  // namespace cub
