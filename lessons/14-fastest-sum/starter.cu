#include <algorithm>

#include "common/cuda_check.hpp"

constexpr int kThreadsPerBlock = 256;
constexpr size_t kMaxBlocks = 1024;  // partial_sums has room for this many

// Adds up one value from each thread of the block. Only thread 0 needs to get the right answer.
template <class Total>
__device__ Total block_sum(Total value) {
  // TODO: This tree takes nine barriers. Add up each warp with shuffles, and then the warps' sums.
  __shared__ Total sums[kThreadsPerBlock];
  const unsigned t = threadIdx.x;
  sums[t] = value;
  __syncthreads();
  for (unsigned half = kThreadsPerBlock / 2; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];
    __syncthreads();
  }
  return sums[t];
}

// Each block adds up its share of the values, and writes one sum.
template <class T, class Total>
__global__ void sum_kernel(const T* values, size_t n, Total* block_sums) {
  Total own_sum = 0;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += stride) {
    own_sum += values[i];
  }
  const Total total = block_sum(own_sum);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = total;
}

// Writes the sum of n values to *result. All three pointers come from cudaMalloc.
template <class T, class Total>
void sum(const T* values, size_t n, Total* partial_sums, Total* result) {
  const size_t wanted = (n + kThreadsPerBlock - 1) / kThreadsPerBlock;
  const size_t blocks = std::clamp<size_t>(wanted, 1, kMaxBlocks);
  sum_kernel<<<blocks, kThreadsPerBlock>>>(values, n, partial_sums);
  sum_kernel<<<1, kThreadsPerBlock>>>(partial_sums, blocks, result);
  CUDA_CHECK(cudaGetLastError());
}
