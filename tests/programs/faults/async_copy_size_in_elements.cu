// The size of a copy is in bytes.
// says: an asynchronous copy of 1 byte
#include <cuda_pipeline.h>

__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 1);  // error: bad-memcpy
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = tile[threadIdx.x];
}

int main() {
  float* numbers;
  cudaMalloc(&numbers, 512 * sizeof(float));
  cudaMemset(numbers, 0, 512 * sizeof(float));
  kernel<<<1, 64>>>(numbers, numbers + 256);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
