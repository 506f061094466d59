// A grid-stride loop steps by blockIdx.x * blockDim.x, which is 0 in the first block.
#include <cuda_runtime.h>

__global__ void fill(float* v, int n) {
  int first = blockIdx.x * blockDim.x + threadIdx.x;
  int stride = blockIdx.x * blockDim.x;
  for (int i = first; i < n; i += stride) v[i] = 1;  // error: stuck
}

int main() {
  float* v;
  cudaMalloc(&v, 1000 * sizeof(float));
  fill<<<1, 128>>>(v, 1000);
  cudaDeviceSynchronize();
  cudaFree(v);
}
