// The padded rows of the tile do not all start at a multiple of 16 bytes.
// says: asynchronous copy to byte 20 of `tile`
#include <cuda_pipeline.h>

__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[64][5];
  __pipeline_memcpy_async(tile[threadIdx.x], &in[4 * threadIdx.x], 16);  // error: misaligned
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = tile[threadIdx.x][0];
}

int main() {
  float* numbers;
  cudaMalloc(&numbers, 512 * sizeof(float));
  cudaMemset(numbers, 0, 512 * sizeof(float));
  kernel<<<1, 64>>>(numbers, numbers + 256);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
