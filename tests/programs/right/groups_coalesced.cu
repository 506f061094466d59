// Filters with one atomic per group of active threads. How threads are grouped does not matter.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <cstdio>
#include <vector>

using namespace cooperative_groups;

__global__ void with_groups(int* kept, int* totals) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i % 3 == 0) {
    coalesced_group active = coalesced_threads();
    int sum = reduce(active, i, plus<int>()), first = 0;
    if (active.thread_rank() == 0) {
      first = atomicAdd(&totals[0], active.size());
      atomicAdd(&totals[1], sum);
    }
    kept[active.shfl(first, 0) + active.thread_rank()] = i;
  }
}

__global__ void with_masks(int* kept, int* totals) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  if (i % 3 != 0) return;
  unsigned active = __activemask();
  int leader = __ffs(active) - 1, first = 0;
  if (lane == leader) first = atomicAdd(&totals[0], __popc(active));
  kept[__shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1))] = i;
  atomicAdd(&totals[1], i);
}

int main() {
  int *kept, *totals;
  cudaMalloc(&kept, 100 * sizeof(int));
  cudaMalloc(&totals, 2 * sizeof(int));
  bool ok = true;
  for (auto kernel : {with_groups, with_masks}) {
    std::vector<int> host(100);
    int result[2];
    cudaMemset(totals, 0, sizeof result);
    kernel<<<3, 100>>>(kept, totals);
    cudaMemcpy(result, totals, sizeof result, cudaMemcpyDeviceToHost);
    cudaMemcpy(host.data(), kept, 100 * sizeof(int), cudaMemcpyDeviceToHost);
    std::sort(host.begin(), host.end());
    for (int k = 0; k < 100; ++k) ok &= host[k] == 3 * k;
    ok &= result[0] == 100 && result[1] == 14850;
    printf("kept %d with sum %d\n", result[0], result[1]);
  }
  cudaFree(kept);
  cudaFree(totals);
  return !ok;
}
