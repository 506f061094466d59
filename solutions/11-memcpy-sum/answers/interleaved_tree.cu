#include <numeric>

#include "common/cuda_check.hpp"

__global__ void sum_kernel(const float* values, size_t n, float* partial_sums) {
  extern __shared__ float cache[];
  cache[threadIdx.x] = 0;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n;
       i += size_t{blockDim.x} * gridDim.x)
    cache[threadIdx.x] += values[i];
  for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    if (threadIdx.x % (2 * gap) == 0) cache[threadIdx.x] += cache[threadIdx.x + gap];
  }
  if (threadIdx.x == 0) partial_sums[blockIdx.x] = cache[0];
}

float sum(const float* values, size_t n, float* partial_sums) {
  constexpr int kBlocks = 20;
  float on_host[kBlocks];
  sum_kernel<<<kBlocks, 128, 128 * sizeof(float)>>>(values, n, partial_sums);
  CUDA_CHECK(cudaMemcpy(on_host, partial_sums, sizeof on_host, cudaMemcpyDeviceToHost));
  return std::accumulate(on_host, on_host + kBlocks, 0.0F);
}
