#include <algorithm>
#include <vector>

#include "common/cuda_check.hpp"

constexpr int kThreadsPerBlock = 256;
constexpr size_t kMaxBlocks = 1024;  // partial_sums has room for this many

// Each block adds up its share of the values, and writes one sum. The values are of type T and are
// added up in type Total: the same for float and double, but long long for int.
template <class T, class Total>
__global__ void sum_kernel(const T* values, size_t n, Total* block_sums) {
  __shared__ Total sums[kThreadsPerBlock];
  const unsigned t = threadIdx.x;

  Total own_sum = 0;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + t; i < n; i += stride) {
    own_sum += values[i];
  }
  sums[t] = own_sum;
  __syncthreads();

  for (unsigned half = kThreadsPerBlock / 2; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];
    __syncthreads();
  }
  if (t == 0) block_sums[blockIdx.x] = sums[0];
}

// Writes the sum of n values to *result. All three pointers are in the GPU's memory.
template <class T, class Total>
void sum(const T* values, size_t n, Total* partial_sums, Total* result) {
  const size_t wanted = (n + kThreadsPerBlock - 1) / kThreadsPerBlock;
  const size_t blocks = std::clamp<size_t>(wanted, 1, kMaxBlocks);
  sum_kernel<<<blocks, kThreadsPerBlock>>>(values, n, partial_sums);
  CUDA_CHECK(cudaGetLastError());

  // TODO: The partial sums go to the host, and their total comes back. Finish on the GPU instead.
  std::vector<Total> on_host(blocks);
  CUDA_CHECK(
      cudaMemcpy(on_host.data(), partial_sums, blocks * sizeof(Total), cudaMemcpyDeviceToHost));
  Total total = 0;
  for (const Total value : on_host) total += value;
  CUDA_CHECK(cudaMemcpy(result, &total, sizeof(Total), cudaMemcpyHostToDevice));
}
