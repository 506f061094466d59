// The last block has no data, and leaves the others waiting.
// says: another block has finished without reaching it
#include <cooperative_groups.h>

__global__ void fill(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  values[i] = i;
  cooperative_groups::this_grid().sync();  // error: divergent-barrier
}

int main() {
  int *values, n = 96;
  cudaMalloc(&values, n * sizeof(int));
  void* arguments[] = {&values, &n};
  cudaLaunchCooperativeKernel(fill, 4, 32, arguments);
  cudaFree(values);
}
