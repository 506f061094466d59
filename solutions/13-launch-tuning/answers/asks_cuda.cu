// Pretends that the block is a power of two, and lets CUDA choose the launch.

#include "common/cuda_check.hpp"

template <class T, class Total>
__global__ void kernel(const T* values, size_t n, Total* block_sums) {
  __shared__ Total sums[1024];
  const unsigned t = threadIdx.x;
  Total own = 0;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + t; i < n; i += size_t{gridDim.x} * blockDim.x)
    own += values[i];
  sums[t] = own;
  for (unsigned half = 512; half > 0; half /= 2) {
    __syncthreads();
    if (t < half && t + half < blockDim.x) sums[t] += sums[t + half];
  }
  if (t == 0) block_sums[blockIdx.x] = sums[0];
}

template <class T, class Total>
void sum_blocks(const T* values, size_t n, Total* block_sums, int blocks, int threads) {
  kernel<<<blocks, threads>>>(values, n, block_sums);
}

void choose_launch(int& blocks, int& threads) {
  CUDA_CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel<float, float>));
}
