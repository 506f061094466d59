// Threads allocate on the device heap: for themselves, for their block, and for a later kernel.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>

__device__ int* kept[4];

__global__ void produce() {
  __shared__ int* row;
  if (threadIdx.x == 0) kept[blockIdx.x] = row = (int*)malloc(blockDim.x * sizeof(int));
  __syncthreads();
  const int count = threadIdx.x + 1;
  int* own = new int[count];
  assert(row != nullptr && own != nullptr);
  memset(own, 0, count * sizeof(int));
  for (int k = 1; k < count; ++k) own[k] += own[k - 1] + k;
  memcpy(&row[threadIdx.x], &own[count - 1], sizeof(int));
  delete[] own;
}

__global__ void consume(int* total) {
  atomicAdd(total, kept[blockIdx.x][threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) free(kept[blockIdx.x]);
}

int main() {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
  int *total, result = 0;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  produce<<<4, 16>>>();
  consume<<<4, 16>>>(total);
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(total);
  printf("%d\n", result);
  return result == 4 * 680 ? 0 : 1;
}
