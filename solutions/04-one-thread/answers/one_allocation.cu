#include "common/cuda_check.hpp"

__global__ void add_into(float* x, const float* y, size_t count) {
  while (count-- > 0) x[count] += y[count];
}

void add(const float* a, const float* b, float* sum, size_t n) {
  if (n == 0) return;
  void* memory = nullptr;
  CUDA_CHECK(cudaMalloc(&memory, 2 * n * sizeof(float)));
  auto* both = static_cast<float*>(memory);
  CUDA_CHECK(cudaMemcpy(both, a, n * sizeof(float), cudaMemcpyDefault));
  CUDA_CHECK(cudaMemcpy(both + n, b, n * sizeof(float), cudaMemcpyDefault));
  add_into<<<1, 1>>>(both, both + n, n);
  CUDA_CHECK(cudaPeekAtLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaMemcpy(sum, both, n * sizeof(float), cudaMemcpyDefault));
  CUDA_CHECK(cudaFree(both));
}
