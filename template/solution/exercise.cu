#include "common/cuda_check.hpp"

constexpr int kThreadsPerBlock = 256;

// Computes out[i] = a * x[i] + y[i], with one thread for each element.
__global__ void saxpy_kernel(float a, const float* x, const float* y, float* out, size_t n) {
  const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a * x[i] + y[i];
}

// x, y and out are in the GPU's memory.
void saxpy(float a, const float* x, const float* y, float* out, size_t n) {
  if (n == 0) return;  // a grid of no blocks is an error
  const size_t blocks = (n + kThreadsPerBlock - 1) / kThreadsPerBlock;
  saxpy_kernel<<<blocks, kThreadsPerBlock>>>(a, x, y, out, n);
  CUDA_CHECK(cudaGetLastError());
}
