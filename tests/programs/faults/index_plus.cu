// The index adds blockDim.x instead of multiplying by it, so threads share elements.
#include <cuda_runtime.h>
#include <cstdio>

#define N 2048
#define TPB 128

__global__ void add(int* x, int* y, int* z) {
  int id = threadIdx.x + blockIdx.x + blockDim.x;
  if (id < N) z[id] = x[id] + y[id];  // warning: race
}

int main(void) {
  static int x[N], y[N], z[N];
  int *d_x, *d_y, *d_z, errors = 0;
  for (int i = 0; i < N; i++) {
    x[i] = i;
    y[i] = 7;
  }
  cudaMalloc((void**)&d_x, sizeof x);
  cudaMalloc((void**)&d_y, sizeof y);
  cudaMalloc((void**)&d_z, sizeof z);
  cudaMemcpy(d_x, x, sizeof x, cudaMemcpyHostToDevice);
  cudaMemcpy(d_y, y, sizeof y, cudaMemcpyHostToDevice);
  cudaMemset(d_z, 0, sizeof z);
  add<<<N / TPB, TPB>>>(d_x, d_y, d_z);
  cudaMemcpy(z, d_z, sizeof z, cudaMemcpyDeviceToHost);
  for (int i = 0; i < N; i++)
    if (z[i] != i + 7) errors++;
  cudaFree(d_x);
  cudaFree(d_y);
  cudaFree(d_z);
  printf(errors ? "WRONG\n" : "OK\n");
  return errors != 0;
}

// replace: blockIdx.x + blockDim.x
// with: blockIdx.x * blockDim.x
