// A thread waits only for its own copies, so the barrier must come after the wait.
// says: put __syncthreads() between
#include <cuda_pipeline.h>

__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));
  __pipeline_commit();
  __syncthreads();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = tile[threadIdx.x / 2];  // error: race
}

int main() {
  float* numbers;
  cudaMalloc(&numbers, 512 * sizeof(float));
  cudaMemset(numbers, 0, 512 * sizeof(float));
  kernel<<<1, 64>>>(numbers, numbers + 256);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
