#include "common/cuda_check.hpp"

// Adds two vectors with the threads of one block.
__global__ void add_kernel(const float* a, const float* b, float* sum, size_t n) {
  // TODO: Every thread that runs this adds all n elements. Give each thread its own share.
  for (size_t i = 0; i < n; ++i) {
    sum[i] = a[i] + b[i];
  }
}

// This time, a, b and sum are in the GPU's memory already.
void add(const float* a, const float* b, float* sum, size_t n, int threads) {
  // TODO: This launches one thread. Launch one block with as many threads as were asked for.
  add_kernel<<<1, 1>>>(a, b, sum, n);
  CUDA_CHECK(cudaGetLastError());
}
