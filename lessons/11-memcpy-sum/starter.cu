#include <algorithm>
#include <vector>

#include "common/cuda_check.hpp"

constexpr int kThreadsPerBlock = 256;
constexpr size_t kMaxBlocks = 1024;  // partial_sums has room for this many

// Each block adds up its share of the values, and writes one partial sum.
__global__ void sum_kernel(const float* values, size_t n, float* partial_sums) {
  __shared__ float sums[kThreadsPerBlock];
  const unsigned t = threadIdx.x;

  float own_sum = 0;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + t; i < n; i += stride) {
    own_sum += values[i];
  }
  sums[t] = own_sum;
  __syncthreads();

  // TODO: Thread 0 adds up all of `sums` while 255 threads wait. Add them up as a tree.
  if (t == 0) {
    for (unsigned other = 1; other < kThreadsPerBlock; ++other) sums[0] += sums[other];
  }

  if (t == 0) partial_sums[blockIdx.x] = sums[0];
}

// Returns the sum of n values. Both pointers are in the GPU's memory.
float sum(const float* values, size_t n, float* partial_sums) {
  if (n == 0) return 0;
  const size_t blocks = std::min((n + kThreadsPerBlock - 1) / kThreadsPerBlock, kMaxBlocks);
  sum_kernel<<<blocks, kThreadsPerBlock>>>(values, n, partial_sums);
  CUDA_CHECK(cudaGetLastError());

  // TODO: This ignores the kernel's work and copies back all n values. Copy the partial sums.
  std::vector<float> on_host(n);
  CUDA_CHECK(cudaMemcpy(on_host.data(), values, n * sizeof(float), cudaMemcpyDeviceToHost));

  float total = 0;
  for (const float value : on_host) total += value;
  return total;
}
