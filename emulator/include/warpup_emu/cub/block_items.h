// The classes that move a few items for each thread of a block: loads, stores, exchanges and sorts.
// Items are "blocked" if each thread's are neighbors, and "striped" if they are a block apart.
#pragma once

#include "block.h"

namespace cub {
namespace detail {

// The places in a tile of one thread's items.
struct Places {
  int operator[](int item) const { return first + item * step; }
  int first, step;
};

constexpr Places blocked(int rank, int items) { return {rank * items, 1}; }
constexpr Places striped(int rank, int threads) { return {rank, threads}; }
constexpr Places warp_striped(int rank, int items) {
  return {rank / 32 * 32 * items + rank % 32, 32};
}

template <class In, class T, int kItems, class Where>
void read_items(In tile, const Where& places, T (&items)[kItems], int valid = INT_MAX) {
  for (int i = 0; i < kItems; ++i) {
    if (places[i] < valid) items[i] = tile[places[i]];
  }
}

template <class Out, class T, int kItems, class Where>
void write_items(Out tile, const Where& places, const T (&items)[kItems], int valid = INT_MAX) {
  for (int i = 0; i < kItems; ++i) {
    if (places[i] < valid) tile[places[i]] = items[i];
  }
}

// How a load or a store walks global memory. The last two pass through shared memory.
enum class Walk { blocked, striped, by_block, by_warp };

template <class T, int kItems, Walk kWalk, int kX, int kY, int kZ>
class Transfer
    : public BlockCollective<T, kWalk >= Walk::by_block ? kX * kY * kZ * kItems : 1, kX, kY, kZ> {
  using Base = typename Transfer::BlockCollective;

 protected:
  using Base::Base;

  Places in_memory() const {
    return kWalk == Walk::blocked   ? blocked(this->rank_, kItems)
           : kWalk == Walk::by_warp ? warp_striped(this->rank_, kItems)
                                    : striped(this->rank_, Base::kThreads);
  }
  Places in_threads() const {
    return kWalk == Walk::striped ? in_memory() : blocked(this->rank_, kItems);
  }

  // Copies the elements at some places from a tile to the slots, or back.
  template <class In, class Out>
  void copy_in_memory_order(In from, Out to, int valid) const {
    const Places places = in_memory();
    for (int i = 0; i < kItems && places[i] < valid; ++i) to[places[i]] = from[places[i]];
  }
  void sync_exchange() const { kWalk == Walk::by_warp ? __syncwarp() : this->sync(); }
};

template <class Algorithm>
constexpr Walk walk_of(Algorithm algorithm) {
  constexpr Walk kWalks[] = {Walk::blocked,  Walk::striped, Walk::blocked,
                             Walk::by_block, Walk::by_warp, Walk::blocked};
  return kWalks[algorithm];
}

}  // namespace detail

enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};

enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};

template <class T, int kX, int kItems, BlockLoadAlgorithm kAlgorithm = BLOCK_LOAD_DIRECT,
          int kY = 1, int kZ = 1>
class BlockLoad : public detail::Transfer<T, kItems, detail::walk_of(kAlgorithm), kX, kY, kZ> {
  using Base = typename BlockLoad::Transfer;

 public:
  BlockLoad() : Base("cub::BlockLoad") {}
  BlockLoad(typename Base::TempStorage& storage) : Base("cub::BlockLoad", storage) {}

  template <class In>
  void Load(In tile, T (&items)[kItems], int valid = INT_MAX) {
    if constexpr (detail::walk_of(kAlgorithm) < detail::Walk::by_block) {
      detail::read_items(tile, this->in_threads(), items, valid);
    } else {
      this->check_block();
      this->copy_in_memory_order(tile, this->slots_, valid);
      this->sync_exchange();
      detail::read_items(this->slots_, this->in_threads(), items, valid);
    }
  }
  template <class In, class Default>
  void Load(In tile, T (&items)[kItems], int valid, Default beyond) {
    for (T& item : items) item = beyond;
    Load(tile, items, valid);
  }
};

template <class T, int kX, int kItems, BlockStoreAlgorithm kAlgorithm = BLOCK_STORE_DIRECT,
          int kY = 1, int kZ = 1>
class BlockStore : public detail::Transfer<T, kItems, detail::walk_of(kAlgorithm), kX, kY, kZ> {
  using Base = typename BlockStore::Transfer;

 public:
  BlockStore() : Base("cub::BlockStore") {}
  BlockStore(typename Base::TempStorage& storage) : Base("cub::BlockStore", storage) {}

  template <class Out>
  void Store(Out tile, T (&items)[kItems], int valid = INT_MAX) {
    if constexpr (detail::walk_of(kAlgorithm) < detail::Walk::by_block) {
      detail::write_items(tile, this->in_threads(), items, valid);
    } else {
      this->check_block();
      detail::write_items(this->slots_, this->in_threads(), items, valid);
      this->sync_exchange();
      this->copy_in_memory_order(this->slots_, tile, valid);
    }
  }
};

template <class In, class T, int kItems>
void LoadDirectBlocked(int rank, In tile, T (&items)[kItems], int valid = INT_MAX) {
  detail::read_items(tile, detail::blocked(rank, kItems), items, valid);
}
template <class In, class T, int kItems, class Default>
void LoadDirectBlocked(int rank, In tile, T (&items)[kItems], int valid, Default beyond) {
  for (T& item : items) item = beyond;
  LoadDirectBlocked(rank, tile, items, valid);
}
template <int kThreads, class In, class T, int kItems>
void LoadDirectStriped(int rank, In tile, T (&items)[kItems], int valid = INT_MAX) {
  detail::read_items(tile, detail::striped(rank, kThreads), items, valid);
}
template <int kThreads, class In, class T, int kItems, class Default>
void LoadDirectStriped(int rank, In tile, T (&items)[kItems], int valid, Default beyond) {
  for (T& item : items) item = beyond;
  LoadDirectStriped<kThreads>(rank, tile, items, valid);
}
template <class Out, class T, int kItems>
void StoreDirectBlocked(int rank, Out tile, T (&items)[kItems], int valid = INT_MAX) {
  detail::write_items(tile, detail::blocked(rank, kItems), items, valid);
}
template <int kThreads, class Out, class T, int kItems>
void StoreDirectStriped(int rank, Out tile, T (&items)[kItems], int valid = INT_MAX) {
  detail::write_items(tile, detail::striped(rank, kThreads), items, valid);
}

template <class T, int kX, int kItems, bool = false, int kY = 1, int kZ = 1>
class BlockExchange : public detail::BlockCollective<T, kX * kY * kZ * kItems, kX, kY, kZ> {
  using Base = typename BlockExchange::BlockCollective;
  using Items = T[kItems];

 public:
  BlockExchange() : Base("cub::BlockExchange") {}
  BlockExchange(typename Base::TempStorage& storage) : Base("cub::BlockExchange", storage) {}

  void StripedToBlocked(const Items& in, Items& out) { exchange(in, striped(), out, blocked()); }
  void BlockedToStriped(const Items& in, Items& out) { exchange(in, blocked(), out, striped()); }
  void StripedToBlocked(Items& items) { StripedToBlocked(items, items); }
  void BlockedToStriped(Items& items) { BlockedToStriped(items, items); }
  template <class Rank>
  void ScatterToBlocked(Items& items, Rank (&ranks)[kItems]) {
    exchange(items, ranks, items, blocked());
  }
  template <class Rank>
  void ScatterToStriped(Items& items, Rank (&ranks)[kItems]) {
    exchange(items, ranks, items, striped());
  }

 private:
  detail::Places blocked() const { return detail::blocked(this->rank_, kItems); }
  detail::Places striped() const { return detail::striped(this->rank_, Base::kThreads); }

  template <class Where>
  void exchange(const Items& in, const Where& from, Items& out, detail::Places to) {
    this->check_block();
    detail::write_items(this->slots_, from, in);
    this->sync();
    detail::read_items(this->slots_, to, out);
  }
};

}  // namespace cub
