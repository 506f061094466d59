// A shuffle's width is not a power of two.
#include <cuda_runtime.h>

__global__ void row_leader(int* out, int row_length) {
  int v = threadIdx.x;
  v = __shfl_sync(0xffffffff, v, 0, row_length);  // error: bad-warp-op
  out[threadIdx.x] = v;
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  row_leader<<<1, 32>>>(out, 10);
  cudaDeviceSynchronize();
  cudaFree(out);
}
