// && skips a counting barrier in the threads that are out of range.
#include <cuda_runtime.h>

__global__ void any_large(int* out, int n) {
  int t = threadIdx.x;
  bool any = t < n && __syncthreads_or(t > 10);  // error: divergent-barrier
  out[t] = any;
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  any_large<<<1, 64>>>(out, 40);
  cudaDeviceSynchronize();
  cudaFree(out);
}
