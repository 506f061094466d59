// __syncthreads() does not wait for an asynchronous copy.
// says: may still be in flight
// says: started the copy here
#include <cuda_pipeline.h>

__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[64];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));
  __pipeline_commit();
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];  // error: race
  __pipeline_wait_prior(0);
}

int main() {
  float* numbers;
  cudaMalloc(&numbers, 512 * sizeof(float));
  cudaMemset(numbers, 0, 512 * sizeof(float));
  kernel<<<1, 64>>>(numbers, numbers + 256);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
