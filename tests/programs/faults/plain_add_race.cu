// Every thread adds to one total without an atomic.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

typedef unsigned long long u64;

__device__ u64 g_total = 0;

__global__ void addUp(const unsigned* v, int n) {
  int i = threadIdx.x + blockDim.x * blockIdx.x;
  if (i < n) {
    g_total += v[i];  // error: race
  }
}

int main() {
  const int n = 4096;
  std::vector<unsigned> v(n, 5u);
  unsigned* d_v;
  cudaMalloc(&d_v, n * sizeof(unsigned));
  cudaMemcpy(d_v, v.data(), n * sizeof(unsigned), cudaMemcpyHostToDevice);
  dim3 grid(n / 256), block(256);
  addUp<<<grid, block>>>(d_v, n);
  u64 total = 0;
  cudaMemcpyFromSymbol(&total, g_total, sizeof(total));
  cudaFree(d_v);
  puts(total == 5ull * n ? "OK" : "WRONG");
  return total == 5ull * n ? 0 : 1;
}

// replace: g_total += v[i];
// with: atomicAdd(&g_total, (u64)v[i]);
