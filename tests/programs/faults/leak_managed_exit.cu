// The program calls exit before it frees its managed buffer.
#include <cuda_runtime.h>

#include <cstdlib>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof(int));  // warning: leak
  answer<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  if (*out == 42) exit(EXIT_SUCCESS);
  cudaFree(out);
  return EXIT_FAILURE;
}
