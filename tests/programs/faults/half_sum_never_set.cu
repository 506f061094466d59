// A half starts as garbage, like any other local variable.
// says: `sum`
#include <cuda_fp16.h>

__global__ void add_up(const half* in, half* out) {
  half sum;
  for (int i = 0; i < 4; ++i) sum += in[i];  // error: uninitialized
  *out = sum;
}

int main() {
  half* numbers;
  cudaMalloc(&numbers, 5 * sizeof(half));
  cudaMemset(numbers, 0, 5 * sizeof(half));
  add_up<<<1, 1>>>(numbers, numbers + 4);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
