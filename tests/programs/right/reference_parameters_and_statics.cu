// A reference parameter to GPU memory, static locals in device code, and an atomic store.
#include <cstdio>

__device__ int next_ticket() {
  static int tickets = 40;
  return atomicAdd(&tickets, 1);
}

__global__ void draw(int& highest, int* flag, const int& step) {
  static int launches;
  if (threadIdx.x == 0) atomicExch(flag, ++launches);
  atomicMax(&highest, next_ticket() + step);
}

int main() {
  int *numbers, host[3] = {0, 100};
  cudaMalloc(&numbers, sizeof host);
  cudaMemcpy(numbers, host, 2 * sizeof(int), cudaMemcpyHostToDevice);
  for (int i = 0; i < 2; ++i) draw<<<1, 3>>>(numbers[0], numbers + 2, numbers[1]);
  cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(numbers);
  printf("%d %d\n", host[0], host[2]);
  return host[0] == 145 && host[2] == 2 ? 0 : 1;
}
