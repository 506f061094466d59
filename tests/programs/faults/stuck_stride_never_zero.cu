// A tree's stride is halved rounding up, so it stays at 1 and the barrier repeats forever.
#include <cuda_runtime.h>

__global__ void levels(int* out) {
  int count = 0;
  for (int s = 32; s > 0; s = (s + 1) / 2) count ^= __syncthreads_or(s);  // error: stuck
  out[threadIdx.x] = count;
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  levels<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
