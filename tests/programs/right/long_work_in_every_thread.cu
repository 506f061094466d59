// Together the threads take more steps than the emulator's budget, but each of them finishes.
#include <cstdio>

__global__ void churn(unsigned* out) {
  unsigned x = threadIdx.x;
  for (int i = 0; i < 300000; ++i) x = x * 1664525 + 1013904223;
  __syncthreads();
  out[threadIdx.x] = x;
}

int main() {
  unsigned *out, last = 0, expected = 1023;
  cudaMalloc(&out, 1024 * sizeof(unsigned));
  churn<<<1, 1024>>>(out);
  cudaMemcpy(&last, out + 1023, sizeof last, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int i = 0; i < 300000; ++i) expected = expected * 1664525 + 1013904223;
  printf("%u\n", last);
  return last == expected ? 0 : 1;
}
