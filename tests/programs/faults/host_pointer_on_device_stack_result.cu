// A kernel is asked to store its result in a local variable of main.
#include <cuda_runtime.h>

#include <stdio.h>

__global__ void add(int a, int b, int* c) {
  *c = a + b;  // error: host-pointer-on-device
}

int main(void) {
  int c = 0;
  add<<<1, 1>>>(2, 7, &c);
  cudaDeviceSynchronize();
  printf("2 + 7 = %d\n", c);
  return 0;
}
