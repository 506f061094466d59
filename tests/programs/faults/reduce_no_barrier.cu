// The steps of a tree sum have no barrier between them.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

#define BLOCK 256

__global__ void blockSums(const int* in, int* sums, int n) {
  __shared__ int cache[BLOCK];
  int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  cache[t] = i < n ? in[i] : 0;
  __syncthreads();
  for (int half = BLOCK / 2; half > 0; half /= 2) {
    if (t < half) cache[t] += cache[t + half];  // error: race
  }
  if (t == 0) sums[blockIdx.x] = cache[0];
}

int main() {
  const int n = 5000, blocks = (n + BLOCK - 1) / BLOCK;
  std::vector<int> in(n), sums(blocks);
  long expected = 0, got = 0;
  for (int i = 0; i < n; i++) expected += in[i] = i % 13 + 1;
  int *d_in, *d_sums;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_sums, blocks * sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  blockSums<<<blocks, BLOCK>>>(d_in, d_sums, n);
  cudaMemcpy(sums.data(), d_sums, blocks * sizeof(int), cudaMemcpyDeviceToHost);
  for (int s : sums) got += s;
  cudaFree(d_in);
  cudaFree(d_sums);
  puts(got == expected ? "OK" : "WRONG");
  return got != expected;
}

// replace: cache[t + half];
// with: cache[t + half]; __syncthreads();
