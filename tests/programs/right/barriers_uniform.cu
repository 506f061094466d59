// Barriers under conditions and in loops that a whole block agrees on, and returns after the last.
#include <cstdio>

__global__ void odd_even_sort(int* keys, int segments) {
  __shared__ int s[50], swapped;
  if (blockIdx.x >= segments) return;
  const int t = threadIdx.x;
  keys += 50 * blockIdx.x;
  if (t < 50) s[t] = keys[t];
  while (true) {
    if (t == 0) swapped = 0;
    for (int phase = 0; phase < 2; ++phase) {
      __syncthreads();
      int i = 2 * t + phase;
      if (i + 1 >= 50 || s[i] <= s[i + 1]) continue;
      int larger = s[i];
      s[i] = s[i + 1];
      s[i + 1] = larger;
      atomicOr(&swapped, 1);
    }
    __syncthreads();
    if (!swapped) break;
    __syncthreads();
  }
  if (blockIdx.x % 2 == 1) {
    int mirrored = t < 50 ? s[49 - t] : 0;
    __syncthreads();
    if (t < 50) s[t] = mirrored;
  }
  if (t >= 50) return;
  keys[t] = s[t];
}

int main() {
  int host[150], *keys, wrong = 0;
  for (int i = 0; i < 150; ++i) host[i] = i * 17 % 50;
  cudaMalloc(&keys, sizeof host);
  cudaMemcpy(keys, host, sizeof host, cudaMemcpyHostToDevice);
  odd_even_sort<<<5, 64>>>(keys, 3);
  cudaMemcpy(host, keys, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(keys);
  for (int i = 0; i < 150; ++i) wrong += host[i] != (i / 50 == 1 ? 99 - i : i % 50);
  printf("%d %d %d, %d wrong\n", host[1], host[51], host[101], wrong);
  return wrong != 0;
}
