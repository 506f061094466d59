// The `tuned` sum: 16-byte loads, several at once, shuffles, and one launch. It takes any n and any
// alignment, and gives the same bits on every run. solutions/14-fastest-sum/README.md walks
// through it. Calls share one counter, so they must not overlap in different streams.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "common/cuda_check.hpp"

namespace tuned {

constexpr size_t kMaxBlocks = 1024;  // partial_sums has room for this many

// The two shapes of a launch. A block reads a tile of kLoads chunks a thread at a time, and a wave
// is as many blocks as the card runs at once.
struct Narrow {
  static constexpr size_t kThreads = 512, kLoads = 2, kWaves = 1, kTile = kThreads * kLoads;
  static constexpr bool kIsReadOnce = true;
};
struct Wide {
  static constexpr size_t kThreads = 1024, kLoads = 8, kWaves = 3, kTile = kThreads * kLoads;
  static constexpr bool kIsReadOnce = false;
};

// An array as `head` single values, then `chunks` of 16 bytes, then `tail` single values.
template <class T>
struct Split {
  static constexpr size_t kPerChunk = sizeof(int4) / sizeof(T);
  const T* values;
  size_t head, chunks, tail;
};

template <class T, class Total>
__device__ Total chunk_sum(int4 chunk) {
  T values[Split<T>::kPerChunk];
  memcpy(values, &chunk, sizeof values);
  Total sum = values[0];
  for (size_t k = 1; k < Split<T>::kPerChunk; ++k) sum += values[k];
  return sum;
}

template <class Shape, class Total, class T>
__device__ Total thread_sum(Split<T> in) {
  const size_t thread = blockIdx.x * Shape::kThreads + threadIdx.x;
  Total sum = 0;
  if (thread < in.head + in.tail)
    sum = in.values[thread < in.head ? thread : thread + in.chunks * in.kPerChunk];

  const auto* body = reinterpret_cast<const int4*>(in.values + in.head);
#pragma unroll 1
  for (size_t i = blockIdx.x * Shape::kTile + threadIdx.x; i < in.chunks;
       i += gridDim.x * Shape::kTile) {
    int4 loaded[Shape::kLoads] = {};
    for (size_t k = 0; k < Shape::kLoads; ++k) {
      const size_t at = i + k * Shape::kThreads;
      if (at < in.chunks) loaded[k] = Shape::kIsReadOnce ? __ldcs(body + at) : body[at];
    }
    Total batch = 0;
    for (const int4 chunk : loaded) batch += chunk_sum<T, Total>(chunk);
    sum += batch;
  }
  return sum;
}

template <class Total>
__device__ Total warp_sum(Total value) {
  for (int half = 16; half > 0; half /= 2) value += __shfl_down_sync(0xffffffff, value, half);
  return value;
}

template <size_t kCount, class Total>
__device__ Total pairwise_sum(const Total* values) {
  if constexpr (kCount == 1)
    return values[0];
  else
    return pairwise_sum<kCount / 2>(values) + pairwise_sum<kCount / 2>(values + kCount / 2);
}

// Thread 0 gets the answer.
template <class Shape, class Total>
__device__ Total block_sum(Total value) {
  constexpr size_t kWarps = Shape::kThreads / 32;
  __shared__ Total warp_sums[kWarps];
  const unsigned t = threadIdx.x;
  value = warp_sum(value);
  if (t % 32 == 0) warp_sums[t / 32] = value;
  __syncthreads();
  return t == 0 ? pairwise_sum<kWarps>(warp_sums) : 0;
}

__device__ unsigned blocks_finished = 0;

template <class Shape, class T, class Total>
__global__ void __launch_bounds__(Shape::kThreads)
    sum_kernel(Split<T> in, Total* partial_sums, Total* result) {
  Total total = block_sum<Shape>(thread_sum<Shape, Total>(in));
  if (gridDim.x > 1) {
    bool is_last = false;
    if (threadIdx.x == 0) {
      partial_sums[blockIdx.x] = total;
      __threadfence();
      is_last = atomicInc(&blocks_finished, gridDim.x - 1) == gridDim.x - 1;
      if (is_last) __threadfence();
    }
    if (!__syncthreads_or(is_last)) return;
    total = 0;
#pragma unroll 1
    for (unsigned block = threadIdx.x; block < gridDim.x; block += Shape::kThreads)
      total += __ldcg(&partial_sums[block]);
    total = block_sum<Shape>(total);
  }
  if (threadIdx.x == 0) *result = total;
}

inline size_t attribute(cudaDeviceAttr which) {
  int device = 0, value = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

template <class Shape, class T, class Total>
void launch(Split<T> in, Total* partial_sums, Total* result) {
  static const size_t wave = [] {
    int on_each = 0;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&on_each, sum_kernel<Shape, T, Total>,
                                                             Shape::kThreads, 0));
    return on_each * attribute(cudaDevAttrMultiProcessorCount);
  }();
  const size_t tiles = (in.chunks + Shape::kTile - 1) / Shape::kTile;
  const size_t blocks = std::clamp<size_t>(tiles, 1, std::min(Shape::kWaves * wave, kMaxBlocks));
  sum_kernel<Shape><<<blocks, Shape::kThreads>>>(in, partial_sums, result);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace tuned

template <class T, class Total>
void tuned_sum(const T* values, size_t n, Total* partial_sums, Total* result) {
  using namespace tuned;
  const size_t head = std::min(n, (16 - reinterpret_cast<uintptr_t>(values) % 16) % 16 / sizeof(T));
  const size_t per_chunk = Split<T>::kPerChunk;
  const Split<T> in = {values, head, (n - head) / per_chunk, (n - head) % per_chunk};

  static const size_t cache_bytes = attribute(cudaDevAttrL2CacheSize);
  const bool saves_the_finish = in.chunks > Narrow::kTile && in.chunks <= Wide::kTile;
  const bool is_large = n * sizeof(T) > 3 * cache_bytes;
  (saves_the_finish || is_large ? launch<Wide, T, Total>
                                : launch<Narrow, T, Total>)(in, partial_sums, result);
}
