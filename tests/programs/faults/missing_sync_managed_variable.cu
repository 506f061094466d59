// The host reads a __managed__ variable right after the launch that computes it.
#include <cuda_runtime.h>

#include <cstdio>

__managed__ int total;

__global__ void add_up() { atomicAdd(&total, (int)threadIdx.x); }

int main() {
  total = 0;
  add_up<<<2, 64>>>();
  printf("%d\n", total);  // error: missing-sync
  cudaDeviceSynchronize();
}
