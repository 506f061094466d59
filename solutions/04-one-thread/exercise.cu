#include "common/cuda_check.hpp"

// A kernel: a function that runs on the GPU. It can use only the GPU's memory.
__global__ void add_kernel(const float* a, const float* b, float* sum, size_t n) {
  for (size_t i = 0; i < n; ++i) {
    sum[i] = a[i] + b[i];
  }
}

// Adds two vectors with one GPU thread. Here a, b and sum are in the host's memory.
void add(const float* a, const float* b, float* sum, size_t n) {
  const size_t bytes = n * sizeof(float);

  // Step 1: allocate.
  float* device_a = nullptr;
  CUDA_CHECK(cudaMalloc(&device_a, bytes));
  float* device_b = nullptr;
  CUDA_CHECK(cudaMalloc(&device_b, bytes));
  float* device_sum = nullptr;
  CUDA_CHECK(cudaMalloc(&device_sum, bytes));

  // Step 2: copy in.
  CUDA_CHECK(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));

  // Step 3: launch.
  add_kernel<<<1, 1>>>(device_a, device_b, device_sum, n);
  CUDA_CHECK(cudaGetLastError());

  // Step 4: copy out.
  CUDA_CHECK(cudaMemcpy(sum, device_sum, bytes, cudaMemcpyDeviceToHost));

  // Step 5: free.
  CUDA_CHECK(cudaFree(device_a));
  CUDA_CHECK(cudaFree(device_b));
  CUDA_CHECK(cudaFree(device_sum));
}
