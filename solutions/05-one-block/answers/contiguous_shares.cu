#include "common/cuda_check.hpp"

__global__ void add_kernel(const float* a, const float* b, float* sum, size_t n) {
  const size_t end = n * (threadIdx.x + 1) / blockDim.x;
  for (size_t i = n * threadIdx.x / blockDim.x; i != end; i++) sum[i] = b[i] + a[i];
}

void add(const float* a, const float* b, float* sum, size_t n, int threads) {
  add_kernel<<<dim3(1), dim3(threads)>>>(a, b, sum, n);
  CUDA_CHECK(cudaDeviceSynchronize());
}
