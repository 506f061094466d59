// A device buffer is cleared with memset instead of cudaMemset.
#include <cuda_runtime.h>

#include <cstring>

__global__ void count(unsigned* bins) { atomicAdd(&bins[threadIdx.x % 10], 1u); }

int main() {
  unsigned* bins;
  size_t bytes = 10 * sizeof(unsigned);
  cudaMalloc(&bins, bytes);
  std::memset(bins, 0, bytes);  // error: device-pointer-on-host
  count<<<1, 64>>>(bins);
  cudaDeviceSynchronize();
  cudaFree(bins);
}
