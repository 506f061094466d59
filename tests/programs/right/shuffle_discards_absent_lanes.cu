// Shuffle sums that read from absent lanes, whose values never reach a result.
#include <cstdio>

// The value from beyond the end is fetched, then ignored.
__global__ void guarded(int* out, int n) {
  int lane = threadIdx.x;
  unsigned mask = __ballot_sync(0xffffffff, lane < n);
  if (lane < n) {
    int v = lane + 1;
    for (int offset = 16; offset > 0; offset /= 2) {
      int other = __shfl_down_sync(mask, v, offset);
      if (lane + offset < n) v += other;
    }
    if (lane == 0) *out = v;
  }
}

// The upper lanes add in values from beyond the end, but lane 0 never depends on them.
__global__ void half_warp(float* out) {
  float v = threadIdx.x + 1;
  for (int offset = 8; offset > 0; offset /= 2) v += __shfl_down_sync(0xffff, v, offset);
  if (threadIdx.x == 0) *out = v;
}

int main() {
  int *d_int, whole = 0;
  float *d_float, real = 0;
  cudaMalloc(&d_int, sizeof(int));
  cudaMalloc(&d_float, sizeof(float));
  guarded<<<1, 32>>>(d_int, 21);
  half_warp<<<1, 16>>>(d_float);
  cudaMemcpy(&whole, d_int, sizeof whole, cudaMemcpyDeviceToHost);
  cudaMemcpy(&real, d_float, sizeof real, cudaMemcpyDeviceToHost);
  cudaFree(d_int);
  cudaFree(d_float);
  printf("%d %.1f\n", whole, real);
  return whole == 231 && real == 136 ? 0 : 1;
}
