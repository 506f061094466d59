// A kernel asserts that the blocks divide the input, and they do not.
#include <cassert>

__global__ void fill(int* v, int n) {
  assert(n % blockDim.x == 0);  // error: assert
  v[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

int main() {
  int* v;
  cudaMalloc(&v, 1000 * sizeof(int));
  fill<<<1000 / 128, 128>>>(v, 1000);
  cudaDeviceSynchronize();
  cudaFree(v);
}
