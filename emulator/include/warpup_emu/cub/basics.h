// The small types and macros that all of CUB uses.
#pragma once

#include "warpup_emu/cccl_calls.h"
#include "warpup_emu/libcudacxx/containers.h"
#include "warpup_emu/libcudacxx/math.h"

#define CUB_VERSION 300001
#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 0
#define CUB_SUBMINOR_VERSION 1

#define CubDebug(call) ::cub::Debug(static_cast<cudaError_t>(call), __FILE__, __LINE__)
#define CubDebugExit(call) \
  if (CubDebug(call) != cudaSuccess) exit(1)

namespace cub {

inline cudaError_t Debug(cudaError_t error, [[maybe_unused]] const char* file,
                         [[maybe_unused]] int line) {
#ifdef CUB_STDERR
  if (error != cudaSuccess)
    fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", error, file, line, cudaGetErrorString(error));
#endif
  return error;
}

struct NullType {};

template <class KeyType, class V>
struct KeyValuePair {
  using Key = KeyType;
  using Value = V;

  KeyValuePair() = default;
  KeyValuePair(const KeyType& given_key, const V& given_value)
      : key(given_key), value(given_value) {}

  KeyType key;
  V value;
};

template <class T>
struct DoubleBuffer {
  DoubleBuffer() = default;
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[selector ^ 1]; }

  T* d_buffers[2] = {};
  int selector = 0;
};

// Room for a T that no constructor runs on, as shared memory needs.
template <class T>
struct Uninitialized {
  T& Alias() { return *reinterpret_cast<T*>(bytes); }
  alignas(T) unsigned char bytes[sizeof(T)];
};

// Of two equal values, these choose the one with the lower key.
struct ArgMax {
  template <class Pair>
  Pair operator()(const Pair& a, const Pair& b) const {
    return a.value < b.value || (a.value == b.value && b.key < a.key) ? b : a;
  }
};
struct ArgMin {
  template <class Pair>
  Pair operator()(const Pair& a, const Pair& b) const {
    return b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a;
  }
};

using Sum WARPUP_REMOVED("cub::Sum", "use cuda::std::plus<>") = ::cuda::std::plus<>;
using Difference WARPUP_REMOVED("cub::Difference", "use cuda::std::minus<>") = ::cuda::std::minus<>;
using Max WARPUP_REMOVED("cub::Max", "use cuda::maximum<>") = ::cuda::maximum<>;
using Min WARPUP_REMOVED("cub::Min", "use cuda::minimum<>") = ::cuda::minimum<>;
using Equality WARPUP_REMOVED("cub::Equality",
                              "use cuda::std::equal_to<>") = ::cuda::std::equal_to<>;

namespace detail {

namespace cccl = ::warpup_emu::cccl;

// The order of a radix sort, which looks only at the bits from `begin_bit` up to `end_bit`.
struct RadixOrder : cccl::SortOrder {
  template <class Key>
  bool operator()(const Key& a, const Key& b) const {
    if constexpr (std::is_arithmetic_v<Key>) {
      if (begin_bit != 0 || end_bit < static_cast<int>(8 * sizeof(Key)))
        return is_descending ? digits(b) < digits(a) : digits(a) < digits(b);
    }
    return is_descending ? b < a : a < b;
  }

  // The bits are first changed so that they rise with the value.
  template <class Key>
  uint64_t digits(const Key& key) const {
    constexpr uint64_t kSign = uint64_t{1} << (8 * sizeof(Key) - 1);
    uint64_t bits = 0;
    memcpy(&bits, &key, sizeof key);
    if (std::is_floating_point_v<Key> && key < Key{0})
      bits = ~bits;
    else if (std::is_floating_point_v<Key>)
      bits |= kSign;
    else if (std::is_signed_v<Key>)
      bits ^= kSign;
    return end_bit <= begin_bit ? 0 : bits << (64 - end_bit) >> (64 - end_bit + begin_bit);
  }
};

}  // namespace detail
}  // namespace cub
