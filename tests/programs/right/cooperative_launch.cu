// Blocks that wait for each other at grid barriers, and keep their shared memory and locals
// meanwhile.
#include <cooperative_groups.h>

#include <cstdio>

namespace cg = cooperative_groups;

template <int kThreads>
__global__ void rotate(int* values, int* total, int rounds) {
  __shared__ int seen[kThreads];
  extern __shared__ int first_values[];
  const cg::grid_group grid = cg::this_grid();
  const int i = grid.thread_rank(), n = grid.size();
  int last_two[2] = {0, 0};
  seen[threadIdx.x] = 0;
  values[i] = first_values[threadIdx.x] = i * i;
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    last_two[round % 2] = values[(i + 100) % n];
    seen[(threadIdx.x + round) % kThreads] += last_two[round % 2];
    cg::sync(grid);
    values[i] = last_two[round % 2];
  }
  const int other = kThreads - 1 - threadIdx.x;
  atomicAdd(total, (seen[other] + first_values[other] + last_two[0]) % (i + 1));
  grid.sync();
  if (i == 0) printf("total %d, valid %d\n", *total, grid.is_valid());
}

int main() {
  int supported = 0, rounds = 5, *values, *total;
  cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0);
  cudaMalloc(&values, 24 * 96 * sizeof(int));
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  void* arguments[] = {&values, &total, &rounds};
  const cudaError_t status =
      cudaLaunchCooperativeKernel((void*)rotate<96>, 24, 96, arguments, 96 * sizeof(int));
  cudaDeviceSynchronize();
  printf("supported %d: %s\n", supported, cudaGetErrorName(status));
  cudaFree(values);
  cudaFree(total);
}
