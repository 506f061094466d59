// cudaMemcpy is given the address of the device pointer, as cudaMalloc was.
#include <cuda_runtime.h>

#include <stdlib.h>

int main(void) {
  size_t size = 100 * sizeof(int);
  int* h = (int*)calloc(100, sizeof(int));
  int* d;
  cudaMalloc((void**)&d, size);
  cudaMemcpy(&d, h, size, cudaMemcpyHostToDevice);  // error: bad-memcpy
  cudaFree(d);
  free(h);
  return 0;
}
