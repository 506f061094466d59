// A 5 by 5 filter is copied into a constant array for 3 by 3.
#include <cuda_runtime.h>

__constant__ float filter[3][3];

__global__ void center(float* out) { *out = filter[1][1]; }

int main() {
  float wide[5][5] = {};
  float* out;
  cudaMalloc(&out, sizeof(float));
  cudaMemcpyToSymbol(filter, wide, sizeof wide);  // error: bad-memcpy
  center<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
