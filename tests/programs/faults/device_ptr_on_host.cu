// The host dereferences a pointer from cudaMalloc.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void countEven(const int* v, int n, int* hits) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && v[i] % 2 == 0) atomicAdd(hits, 1);
}

int main() {
  const int n = 1500;
  std::vector<int> v(n);
  for (int i = 0; i < n; i++) v[i] = i;
  int *devV, *devHits;
  cudaMalloc(&devV, n * sizeof(int));
  cudaMalloc(&devHits, sizeof(int));
  cudaMemcpy(devV, v.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(devHits, 0, sizeof(int));
  countEven<<<6, 256>>>(devV, n, devHits);
  cudaDeviceSynchronize();
  int hits = 0;
  hits = *devHits;  // error: device-pointer-on-host
  cudaFree(devV);
  cudaFree(devHits);
  puts(hits == n / 2 ? "OK" : "WRONG");
  return hits == n / 2 ? 0 : 1;
}

// replace: hits = *devHits;
// with: cudaMemcpy(&hits, devHits, sizeof(int), cudaMemcpyDeviceToHost);
