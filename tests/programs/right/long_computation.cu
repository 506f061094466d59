// Long loops that touch no new memory but do end, so the kernel is not stuck.
#include <cstdint>
#include <cstdio>

__host__ __device__ inline uint32_t next(uint32_t x) { return x * 1664525u + 1013904223u; }

__host__ __device__ unsigned hits_in_circle(uint32_t state, int samples) {
  unsigned hits = 0;
  while (samples-- > 0) {
    state = next(state);
    uint32_t x = state >> 17;
    state = next(state);
    uint32_t y = state >> 17;
    hits += x * x + y * y < 1u << 30;
  }
  return hits;
}

__global__ void estimate(unsigned* hits, int samples) {
  atomicAdd(hits, hits_in_circle(threadIdx.x, samples));
}

int main() {
  const int threads = 4, samples = 100000;
  unsigned *device, hits = 0, expected = 0;
  cudaMalloc(&device, sizeof hits);
  cudaMemset(device, 0, sizeof hits);
  estimate<<<1, threads>>>(device, samples);
  for (int t = 0; t < threads; ++t) expected += hits_in_circle(t, samples);
  cudaMemcpy(&hits, device, sizeof hits, cudaMemcpyDeviceToHost);
  cudaFree(device);
  printf("%u hits\n", hits);
  return hits != expected;
}
