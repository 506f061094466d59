// The `tuned` sum: 16-byte loads, several at once, shuffles, and one launch. It takes any n and any
// alignment, and gives the same bits on every run. solutions/14-fastest-sum/README.md walks
// through it. Calls share one counter, so they must not overlap in different streams.
#pragma once

#include <algorithm>
#include <cstdint>

#include "common/cuda_check.hpp"

namespace tuned {

constexpr unsigned kThreads = 512;
constexpr size_t kLoadsInFlight = 4;
constexpr size_t kTile = kThreads * kLoadsInFlight;  // the chunks that a block reads at a time
constexpr size_t kMaxBlocks = 1024;                  // partial_sums has room for this many

// As many values as one load can bring.
template <class T>
struct alignas(16) Chunk {
  static constexpr size_t kSize = 16 / sizeof(T);
  T values[kSize];
};

template <class Total, class T>
__device__ Total chunk_sum(Chunk<T> chunk) {
  Total sum = chunk.values[0];
  for (size_t k = 1; k < Chunk<T>::kSize; ++k) sum += chunk.values[k];
  return sum;
}

template <class Total>
__device__ Total warp_sum(Total value) {
  for (int half = 16; half > 0; half /= 2) value += __shfl_down_sync(0xffffffff, value, half);
  return value;
}

// Thread 0 gets the answer.
template <class Total>
__device__ Total block_sum(Total value) {
  __shared__ Total warp_sums[32];
  const unsigned t = threadIdx.x;
  value = warp_sum(value);
  if (t % 32 == 0) warp_sums[t / 32] = value;
  __syncthreads();
  return t < 32 ? warp_sum(t < blockDim.x / 32 ? warp_sums[t] : 0) : 0;
}

// The values are `head` single ones, then `chunks` whole chunks, then `tail` single ones.
template <class Total, class T>
__device__ Total thread_sum(const T* values, size_t head, size_t chunks, size_t tail) {
  const auto* body = reinterpret_cast<const Chunk<T>*>(values + head);
  Total sum = 0;
  for (size_t i = blockIdx.x * kTile + threadIdx.x; i < chunks; i += gridDim.x * kTile) {
    Chunk<T> loaded[kLoadsInFlight] = {};
    for (size_t k = 0; k < kLoadsInFlight; ++k) {
      if (i + k * kThreads < chunks) loaded[k] = body[i + k * kThreads];
    }
    Total batch = 0;
    for (const Chunk<T>& chunk : loaded) batch += chunk_sum<Total>(chunk);
    sum += batch;
  }
  const size_t thread = size_t{blockIdx.x} * kThreads + threadIdx.x;
  if (thread < head + tail)
    sum += values[thread < head ? thread : thread + chunks * Chunk<T>::kSize];
  return sum;
}

__device__ unsigned blocks_finished = 0;

template <class T, class Total>
__global__ void __launch_bounds__(kThreads)
    sum_kernel(const T* values, size_t head, size_t chunks, size_t tail, Total* partial_sums,
               Total* result) {
  Total total = block_sum(thread_sum<Total>(values, head, chunks, tail));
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
    for (unsigned block = threadIdx.x; block < gridDim.x; block += kThreads)
      total += __ldcg(&partial_sums[block]);
    total = block_sum(total);
  }
  if (threadIdx.x == 0) *result = total;
}

// As many blocks as the card can run at once.
template <class T, class Total>
size_t resident_blocks() {
  int device = 0, multiprocessors = 0, blocks_on_each = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_on_each, sum_kernel<T, Total>,
                                                           kThreads, 0));
  return std::min(static_cast<size_t>(multiprocessors) * blocks_on_each, kMaxBlocks);
}

}  // namespace tuned

template <class T, class Total>
void tuned_sum(const T* values, size_t n, Total* partial_sums, Total* result) {
  using namespace tuned;
  static const size_t most_blocks = resident_blocks<T, Total>();
  const size_t head = std::min(n, (16 - reinterpret_cast<uintptr_t>(values) % 16) % 16 / sizeof(T));
  const size_t chunks = (n - head) / Chunk<T>::kSize;
  const size_t tail = (n - head) % Chunk<T>::kSize;

  const size_t blocks = std::clamp<size_t>((chunks + kTile - 1) / kTile, 1, most_blocks);
  sum_kernel<<<blocks, kThreads>>>(values, head, chunks, tail, partial_sums, result);
  CUDA_CHECK(cudaGetLastError());
}
