// One grid barrier orders the first writes before the reads, but not the reads before the next
// writes.
#include <cooperative_groups.h>

__global__ void shift(int* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i;
  cooperative_groups::this_grid().sync();
  const int next = values[(i + 32) % 128];
  values[i] = next + 1;  // error: race
}

int main() {
  int* values;
  cudaMalloc(&values, 128 * sizeof(int));
  void* arguments[] = {&values};
  cudaLaunchCooperativeKernel((void*)shift, 4, 32, arguments);
  cudaFree(values);
}
