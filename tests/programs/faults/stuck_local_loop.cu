// Thread 0 starts a Collatz sequence at 0, and loops forever without touching memory.
#include <cuda_runtime.h>

__global__ void collatz(unsigned* out) {
  unsigned n = threadIdx.x, steps = 0;
  for (; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2;  // error: stuck
  out[threadIdx.x] = steps;
}

int main() {
  unsigned* out;
  cudaMalloc(&out, 32 * sizeof(unsigned));
  collatz<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
