// The padding is stored over a copy that may arrive later.
// says: something else writes there before the copy has been waited for
#include <cuda_pipeline.h>

__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));  // error: race
  __pipeline_commit();
  if (threadIdx.x >= 50) tile[threadIdx.x] = -1;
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
