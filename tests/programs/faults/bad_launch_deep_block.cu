// A block has 128 threads along z, where the limit is 64.
#include <cuda_runtime.h>

#define LAUNCH(kernel, block, ...) kernel<<<1, block>>>(__VA_ARGS__)

__global__ void depth(int* out) { out[threadIdx.z] = threadIdx.z; }

int main() {
  int* out;
  cudaMalloc(&out, 128 * sizeof(int));
  const dim3 column(1, 1, 128);
  LAUNCH(depth, column, out);  // error: bad-launch
  cudaDeviceSynchronize();
  cudaFree(out);
}
