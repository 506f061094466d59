// The last block to finish adds up the partial sums, ordered by a fence and an atomic counter.
#include <cstdio>
#include <vector>

constexpr int kThreads = 64, kBlocks = 20;
__device__ unsigned tickets = 0;

__device__ int block_sum(int value) {
  __shared__ int s[kThreads];
  s[threadIdx.x] = value;
  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) s[threadIdx.x] += s[threadIdx.x + half];
  }
  return threadIdx.x == 0 ? s[0] : 0;
}

__global__ void sum(const int* in, int n, volatile int* partial) {
  __shared__ bool last;
  int mine = 0;
  for (int i = blockIdx.x * kThreads + threadIdx.x; i < n; i += kBlocks * kThreads) mine += in[i];
  mine = block_sum(mine);
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = mine;
    __threadfence();
    last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (last) {
    int total = block_sum(threadIdx.x < kBlocks ? partial[threadIdx.x] : 0);
    if (threadIdx.x == 0) {
      partial[0] = total;
      tickets = 0;
    }
  }
}

int main() {
  const int n = 3001;
  std::vector<int> host(n);
  for (int i = 0; i < n; ++i) host[i] = i;
  int *in, *partial, wrong = 0;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&partial, kBlocks * sizeof(int));
  cudaMemcpy(in, host.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  for (int count : {n, 100}) {
    int total = 0;
    sum<<<kBlocks, kThreads>>>(in, count, partial);
    cudaMemcpy(&total, partial, sizeof total, cudaMemcpyDeviceToHost);
    printf("sum of %d: %d\n", count, total);
    wrong += total != count * (count - 1) / 2;
  }
  cudaFree(in);
  cudaFree(partial);
  return wrong;
}
