// The host reads managed memory without waiting for the kernel.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void accumulate(int n, const float* x, float* y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    y[i] += x[i];
}

int main() {
  int n = 1 << 16;
  float *x, *y;
  if (cudaMallocManaged(&x, n * sizeof *x) || cudaMallocManaged(&y, n * sizeof *y)) {
    puts("WRONG");
    return 1;
  }
  for (int i = 0; i < n; i++) {
    x[i] = 5.f;
    y[i] = 4.f;
  }
  accumulate<<<8, 128>>>(n, x, y);
  int stale = 0;
  for (int i = 0; i < n; i++) stale += y[i] != 9.f;  // error: missing-sync
  cudaFree(x);
  cudaFree(y);
  puts(stale ? "WRONG" : "OK");
  return stale > 0;
}

// replace: for (int i = 0; i < n; i++) stale
// with: cudaDeviceSynchronize(); for (int i = 0; i < n; i++) stale
