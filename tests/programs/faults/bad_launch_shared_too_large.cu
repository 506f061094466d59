// A launch asks for 64 KB of dynamic shared memory without raising the kernel's limit.
#include <cuda_runtime.h>

__global__ void stage(double* out) {
  extern __shared__ double staged[];
  staged[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = staged[threadIdx.x];
}

int main() {
  double* out;
  cudaMalloc(&out, 64 * sizeof(double));
  stage<<<1, 64, 8192 * sizeof(double)>>>(out);  // error: bad-launch
  cudaDeviceSynchronize();
  cudaFree(out);
}
