// cub::BlockRadixSort and cub::BlockMergeSort.
#pragma once

#include "block_items.h"
#include "block_scan.h"

namespace cub {
namespace detail {

// One slot holds a key, then a rank, then a key again, and then a value.
template <class Key, class Value>
struct alignas(Key) alignas(Value) alignas(short) SortSlot {
  unsigned char bytes[sizeof(Key) > sizeof(Value) ? sizeof(Key) : sizeof(Value)];
};

template <class Key, class Value, int kItems, int kX, int kY, int kZ>
class BlockSort : public BlockCollective<SortSlot<Key, Value>, kX * kY * kZ * kItems, kX, kY, kZ> {
  using Base = typename BlockSort::BlockCollective;
  static constexpr int kCount = Base::kThreads * kItems;

 protected:
  using Base::Base;

  template <class Less, class... Values>
  void sort(Less is_less, bool ends_striped, Key (&keys)[kItems], Values&... values) {
    this->check_block();
    const Places own = blocked(this->rank_, kItems);
    write_items(slots_as<Key>(), own, keys);
    this->sync();
    if (this->rank_ == 0) replace_keys_with_ranks(is_less);
    this->sync();
    unsigned short ranks[kItems];
    read_items(slots_as<unsigned short>(), own, ranks);
    const Places last = ends_striped ? striped(this->rank_, Base::kThreads) : own;
    move_to_ranks(keys, ranks, last);
    (move_to_ranks(values, ranks, last), ...);
  }

 private:
  template <class T>
  T* slots_as() const {
    return reinterpret_cast<T*>(this->slots_);
  }

  template <class Less>
  void replace_keys_with_ranks(Less& is_less) {
    struct Entry {
      Key key;
      int place;
    };
    Uninitialized<Entry[kCount]> room;
    Entry* entries = room.Alias();
    for (int i = 0; i < kCount; ++i) entries[i] = {slots_as<Key>()[i], i};
    const cccl::IsLess compare = [](void* comparison, void* a, void* b) -> bool {
      return (*static_cast<Less*>(comparison))(static_cast<Entry*>(a)->key,
                                               static_cast<Entry*>(b)->key);
    };
    cccl::sort_elements(entries, kCount, sizeof(Entry), compare, &is_less);
    for (int i = 0; i < kCount; ++i) slots_as<unsigned short>()[entries[i].place] = i;
  }

  template <class T>
  void move_to_ranks(T (&items)[kItems], const unsigned short (&ranks)[kItems], Places last) {
    this->sync();
    write_items(slots_as<T>(), ranks, items);
    this->sync();
    read_items(slots_as<T>(), last, items);
  }
};

}  // namespace detail

template <class Key, int kX, int kItems, class Value = NullType, int kRadixBits = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int kBankSize = 0, int kY = 1, int kZ = 1>
class BlockRadixSort : public detail::BlockSort<Key, Value, kItems, kX, kY, kZ> {
  using Base = typename BlockRadixSort::BlockSort;

 public:
  BlockRadixSort() : Base("cub::BlockRadixSort") {}
  BlockRadixSort(typename Base::TempStorage& storage) : Base("cub::BlockRadixSort", storage) {}

#define WARPUP_SORT(name, is_descending, ends_striped)                                       \
  void name(Key(&keys)[kItems], int begin_bit = 0, int end_bit = 8 * sizeof(Key)) {          \
    this->sort(detail::RadixOrder{{is_descending, begin_bit, end_bit}}, ends_striped, keys); \
  }                                                                                          \
  void name(Key(&keys)[kItems], Value(&values)[kItems], int begin_bit = 0,                   \
            int end_bit = 8 * sizeof(Key)) {                                                 \
    this->sort(detail::RadixOrder{{is_descending, begin_bit, end_bit}}, ends_striped, keys,  \
               values);                                                                      \
  }
  WARPUP_SORT(Sort, false, false)
  WARPUP_SORT(SortDescending, true, false)
  WARPUP_SORT(SortBlockedToStriped, false, true)
  WARPUP_SORT(SortDescendingBlockedToStriped, true, true)
#undef WARPUP_SORT
};

template <class Key, int kX, int kItems, class Value = NullType, int kY = 1, int kZ = 1>
class BlockMergeSort : public detail::BlockSort<Key, Value, kItems, kX, kY, kZ> {
  using Base = typename BlockMergeSort::BlockSort;

 public:
  BlockMergeSort() : Base("cub::BlockMergeSort") {}
  BlockMergeSort(typename Base::TempStorage& storage) : Base("cub::BlockMergeSort", storage) {}

  template <class Less>
  void Sort(Key (&keys)[kItems], Less is_less) {
    this->sort(is_less, false, keys);
  }
  template <class Less>
  void Sort(Key (&keys)[kItems], Value (&values)[kItems], Less is_less) {
    this->sort(is_less, false, keys, values);
  }
  // The places from `valid` on count as `beyond`, which must sort after every key.
  template <class Less>
  void Sort(Key (&keys)[kItems], Less is_less, int valid, Key beyond) {
    pad(keys, valid, beyond);
    Sort(keys, is_less);
  }
  template <class Less>
  void Sort(Key (&keys)[kItems], Value (&values)[kItems], Less is_less, int valid, Key beyond) {
    pad(keys, valid, beyond);
    Sort(keys, values, is_less);
  }
  template <class... A>
  void StableSort(A&&... arguments) {
    Sort(arguments...);
  }

 private:
  void pad(Key (&keys)[kItems], int valid, const Key& beyond) const {
    for (int i = 0; i < kItems; ++i) {
      if (this->rank_ * kItems + i >= valid) keys[i] = beyond;
    }
  }
};

}  // namespace cub
