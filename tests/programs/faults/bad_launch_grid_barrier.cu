// A grid barrier works only if all blocks run at once, which <<< >>> does not promise.
// says: the kernel was not launched cooperatively
#include <cooperative_groups.h>

__global__ void count(int* total) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;
  cooperative_groups::this_grid().sync();  // error: bad-launch
  atomicAdd(total, 1);
}

int main() {
  int* total;
  cudaMalloc(&total, sizeof(int));
  count<<<4, 32>>>(total);
  cudaFree(total);
}
