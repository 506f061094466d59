// Device printf in its formats, asserts that hold, and code that differs between host and device.
#include <assert.h>
#include <stdio.h>

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return 0;
#endif
}

__global__ void report(int* sides) {
  assert(blockDim.x == 4 && gridDim.y == 1);
  if (blockIdx.x != 1) return;
  // Barriers fix the order of the lines.
  for (int turn = 3; turn >= 0; --turn) {
    if (threadIdx.x == turn) printf("thread %d of block %u\n", threadIdx.x, blockIdx.x);
    __syncthreads();
  }
  if (threadIdx.x == 0) {
    printf("[%5d] [%-5d] [%05d] [%+d] [%#x]\n", 42, 42, 42, 42, 255);
    printf("%c %s %lld %llu %hd\n", 'x', "text", -(1ll << 40), 1ull << 63, (short)-7);
    printf("%.3f %8.2f %e %g 100%%\n", 3.14159f, 2.5, 1024.0, 0.125f);
    printf("%s\n", __func__);
    *sides = side();
  }
}

int main() {
  int *d_side, device_side = -1;
  cudaMalloc(&d_side, sizeof(int));
  report<<<2, 4>>>(d_side);
  printf("launched\n");
  fflush(stdout);
  cudaDeviceSynchronize();
  cudaMemcpy(&device_side, d_side, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_side);
  printf("host %d, device %d\n", side(), device_side);
  return side() == 0 && device_side == 1 ? 0 : 1;
}
