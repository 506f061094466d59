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
  // TODO: Make a device_b and a device_sum in the same way.

  // Step 2: copy in.
  // TODO: Copy a to device_a and b to device_b.

  // Step 3: launch.
  // TODO: Launch add_kernel with one block of one thread, and check that the launch was accepted.

  // Step 4: copy out.
  // TODO: Copy device_sum to sum.

  // Step 5: free.
  CUDA_CHECK(cudaFree(device_a));
  // TODO: Free the other two.
}
