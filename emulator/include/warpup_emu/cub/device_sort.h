// cub::DeviceRadixSort, DeviceMergeSort and the two that sort segments.
#pragma once

#include "device.h"

namespace cub {
namespace detail {

// The arrays of a sort. Where there are no values, `Value` is NullType.
template <class Key, class Value = NullType>
struct SortArrays {
  static constexpr bool kHasValues = !std::is_same_v<Value, NullType>;
  static constexpr size_t kBytes = sizeof(Key) + (kHasValues ? sizeof(Value) : 0);

  template <bool G>
  void sort(const thrust::detail::Call<G>& call, ptrdiff_t begin, ptrdiff_t count,
            RadixOrder order) const {
    Key* keys = keys_out + begin;
    run::copy_n(call, keys_in + begin, count, keys);
    if constexpr (kHasValues) run::copy_n(call, values_in + begin, count, values_out + begin);
    if constexpr (G && thrust::detail::holds_numbers<Key*>) {
      if (count == 0 || cccl::sort_natively(call, thrust::detail::numbers(keys, count), order,
                                            values_out, kBytes - sizeof(Key)))
        return;
    }
    if constexpr (kHasValues)
      run::stable_sort_by_key(call, keys, keys + count, values_out + begin, order);
    else
      run::stable_sort(call, keys, keys + count, order);
  }

  const Key* keys_in;
  Key* keys_out;
  const Value* values_in = nullptr;
  Value* values_out = nullptr;
};

template <class Arrays>
cudaError_t radix_sort(const char* name, WARPUP_STORAGE, bool may_overwrite, Arrays arrays,
                       bool is_descending, ptrdiff_t count, int begin_bit, int end_bit,
                       cudaStream_t stream) {
  // Only a sort of several passes needs room for a copy of its input.
  const bool needs_copy = !may_overwrite && end_bit - begin_bit > 11;
  const size_t needed =
      needs_copy ? bytes_to_sort(count, Arrays::kBytes) : bytes_to_sort(count, 1) / 64 + 1;
  return query_or_run(name, storage, storage_bytes, needed, stream, [&](auto& call) {
    arrays.sort(call, 0, count, {{is_descending, begin_bit, end_bit}});
  });
}

template <class Arrays, class Begins, class Ends>
cudaError_t segmented_sort(const char* name, WARPUP_STORAGE, bool, Arrays arrays,
                           bool is_descending, ptrdiff_t /*count*/, ptrdiff_t segments,
                           Begins begins, Ends ends, int begin_bit, int end_bit,
                           cudaStream_t stream) {
  const auto body = [=](ptrdiff_t begin, ptrdiff_t end) {
    if (begin < end)
      arrays.sort(SerialCall(name), begin, end - begin, {{is_descending, begin_bit, end_bit}});
  };
  return query_or_run(name, storage, storage_bytes, 1, stream,
                      [&](auto& call) { each(call, segments, body, begins, ends); });
}

// A DoubleBuffer's result is in whichever half its selector then names.
template <class... T>
cudaError_t with_halves_swapped(cudaError_t status, const void* storage,
                                DoubleBuffer<T>&... buffers) {
  if (status == cudaSuccess && storage != nullptr) ((buffers.selector ^= 1), ...);
  return status;
}

}  // namespace detail

// The four forms of a sort: of keys or of pairs, and with plain arrays or with DoubleBuffers. Each
// class below says which parameters follow those.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists of parameters.
#define WARPUP_SORTS(Class, Keys, Pairs, sort, is_descending)                                      \
  template <class Key, WARPUP_MORE_TYPES>                                                          \
  static cudaError_t Keys(WARPUP_STORAGE, const Key* in, Key* out, WARPUP_PARAMETERS) {            \
    return detail::sort("cub::" #Class "::" #Keys, storage, storage_bytes, false,                  \
                        detail::SortArrays<Key>{in, out}, is_descending, WARPUP_ARGUMENTS);        \
  }                                                                                                \
  template <class Key, WARPUP_MORE_TYPES>                                                          \
  static cudaError_t Keys(WARPUP_STORAGE, DoubleBuffer<Key>& keys, WARPUP_PARAMETERS) {            \
    const detail::SortArrays<Key> arrays{keys.Current(), keys.Alternate()};                        \
    return detail::with_halves_swapped(                                                            \
        detail::sort("cub::" #Class "::" #Keys, storage, storage_bytes, true, arrays,              \
                     is_descending, WARPUP_ARGUMENTS),                                             \
        storage, keys);                                                                            \
  }                                                                                                \
  template <class Key, class Value, WARPUP_MORE_TYPES>                                             \
  static cudaError_t Pairs(WARPUP_STORAGE, const Key* keys_in, Key* keys_out, const Value* in,     \
                           Value* out, WARPUP_PARAMETERS) {                                        \
    return detail::sort("cub::" #Class "::" #Pairs, storage, storage_bytes, false,                 \
                        detail::SortArrays<Key, Value>{keys_in, keys_out, in, out}, is_descending, \
                        WARPUP_ARGUMENTS);                                                         \
  }                                                                                                \
  template <class Key, class Value, WARPUP_MORE_TYPES>                                             \
  static cudaError_t Pairs(WARPUP_STORAGE, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values,   \
                           WARPUP_PARAMETERS) {                                                    \
    const detail::SortArrays<Key, Value> arrays{keys.Current(), keys.Alternate(),                  \
                                                values.Current(), values.Alternate()};             \
    return detail::with_halves_swapped(                                                            \
        detail::sort("cub::" #Class "::" #Pairs, storage, storage_bytes, true, arrays,             \
                     is_descending, WARPUP_ARGUMENTS),                                             \
        storage, keys, values);                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define WARPUP_MORE_TYPES class Count
#define WARPUP_PARAMETERS \
  Count count, int begin_bit = 0, int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr
#define WARPUP_ARGUMENTS count, begin_bit, end_bit, stream
struct DeviceRadixSort {
  WARPUP_SORTS(DeviceRadixSort, SortKeys, SortPairs, radix_sort, false)
  WARPUP_SORTS(DeviceRadixSort, SortKeysDescending, SortPairsDescending, radix_sort, true)
};
#undef WARPUP_MORE_TYPES
#undef WARPUP_PARAMETERS
#undef WARPUP_ARGUMENTS

#define WARPUP_MORE_TYPES class Begins, class Ends
#define WARPUP_PARAMETERS                                        \
  ptrdiff_t count, ptrdiff_t segments, Begins begins, Ends ends, \
      int begin_bit = 0, int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr
#define WARPUP_ARGUMENTS count, segments, begins, ends, begin_bit, end_bit, stream
struct DeviceSegmentedRadixSort {
  WARPUP_SORTS(DeviceSegmentedRadixSort, SortKeys, SortPairs, segmented_sort, false)
  WARPUP_SORTS(DeviceSegmentedRadixSort, SortKeysDescending, SortPairsDescending, segmented_sort,
               true)
};
#undef WARPUP_PARAMETERS
#undef WARPUP_ARGUMENTS

#define WARPUP_PARAMETERS \
  ptrdiff_t count, ptrdiff_t segments, Begins begins, Ends ends, cudaStream_t stream = nullptr
#define WARPUP_ARGUMENTS count, segments, begins, ends, 0, 8 * sizeof(Key), stream
struct DeviceSegmentedSort {
  WARPUP_SORTS(DeviceSegmentedSort, SortKeys, SortPairs, segmented_sort, false)
  WARPUP_SORTS(DeviceSegmentedSort, SortKeysDescending, SortPairsDescending, segmented_sort, true)
  WARPUP_SORTS(DeviceSegmentedSort, StableSortKeys, StableSortPairs, segmented_sort, false)
  WARPUP_SORTS(DeviceSegmentedSort, StableSortKeysDescending, StableSortPairsDescending,
               segmented_sort, true)
};
#undef WARPUP_MORE_TYPES
#undef WARPUP_PARAMETERS
#undef WARPUP_ARGUMENTS
#undef WARPUP_SORTS

struct DeviceMergeSort {
#define WARPUP_MERGE_SORTS(Keys, Pairs)                                                          \
  template <class Range, class Less>                                                             \
  static cudaError_t Keys(WARPUP_STORAGE, Range keys, ptrdiff_t count, Less is_less,             \
                          cudaStream_t stream = nullptr) {                                       \
    return Keys##Copy(storage, storage_bytes, keys, keys, count, is_less, stream);               \
  }                                                                                              \
  template <class In, class Out, class Less>                                                     \
  static cudaError_t Keys##Copy(WARPUP_STORAGE, In in, Out keys, ptrdiff_t count, Less is_less,  \
                                cudaStream_t stream = nullptr) {                                 \
    return sort(storage, storage_bytes, count, stream, [&](auto& call) {                         \
      detail::run::stable_sort(call, keys, detail::run::copy_n(call, in, count, keys), is_less); \
    });                                                                                          \
  }                                                                                              \
  template <class Range, class Values, class Less>                                               \
  static cudaError_t Pairs(WARPUP_STORAGE, Range keys, Values values, ptrdiff_t count,           \
                           Less is_less, cudaStream_t stream = nullptr) {                        \
    return SortPairsCopy(storage, storage_bytes, keys, values, keys, values, count, is_less,     \
                         stream);                                                                \
  }
  WARPUP_MERGE_SORTS(SortKeys, SortPairs)
  WARPUP_MERGE_SORTS(StableSortKeys, StableSortPairs)
#undef WARPUP_MERGE_SORTS

  template <class KeysIn, class In, class Keys, class Values, class Less>
  static cudaError_t SortPairsCopy(WARPUP_STORAGE, KeysIn keys_in, In in, Keys keys, Values values,
                                   ptrdiff_t count, Less is_less, cudaStream_t stream = nullptr) {
    return sort(storage, storage_bytes, count, stream, [&](auto& call) {
      detail::run::copy_n(call, keys_in, count, keys);
      detail::run::copy_n(call, in, count, values);
      detail::run::stable_sort_by_key(call, keys, keys + count, values, is_less);
    });
  }

 private:
  template <class Work>
  static cudaError_t sort(WARPUP_STORAGE, ptrdiff_t count, cudaStream_t stream, Work work) {
    return detail::query_or_run("cub::DeviceMergeSort", storage, storage_bytes,
                                detail::bytes_to_sort(count, 1), stream, work);
  }
};

}  // namespace cub
