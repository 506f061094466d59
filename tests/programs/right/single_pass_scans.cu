// Two scans in one launch each, whose blocks wait for earlier blocks: a chain, and a look-back.
#include <cstdio>
#include <vector>

constexpr int kThreads = 128, kTiles = 300, kCount = kThreads * kTiles;

// Blocks take their tiles in the order in which they start, so an earlier tile's block is running.
__device__ int scan_own_tile(const int* in, int* next_tile, int* sums) {
  __shared__ int tile;
  if (threadIdx.x == 0) tile = atomicAdd(next_tile, 1);
  __syncthreads();
  sums[threadIdx.x] = in[tile * kThreads + threadIdx.x];
  for (unsigned step = 1; step < kThreads; step *= 2) {
    __syncthreads();
    const int left = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncthreads();
    sums[threadIdx.x] += left;
  }
  return tile;
}

__global__ void chained(const int* in, int* out, int* next_tile, int* flags, int* totals) {
  __shared__ int sums[kThreads], before;
  const int tile = scan_own_tile(in, next_tile, sums);
  if (threadIdx.x == kThreads - 1) {
    while (tile > 0 && atomicAdd(&flags[tile - 1], 0) == 0) {
    }
    __threadfence();
    before = tile > 0 ? totals[tile - 1] : 0;
    totals[tile] = before + sums[threadIdx.x];
    __threadfence();
    atomicAdd(&flags[tile], 1);
  }
  __syncthreads();
  out[tile * kThreads + threadIdx.x] = before + sums[threadIdx.x];
}

// A state has its flag and its value in one word, so it needs no fence.
constexpr unsigned long long kOwnSum = 1ULL << 32, kWholeSum = 2ULL << 32;

__global__ void look_back(const int* in, int* out, int* next_tile,
                          volatile unsigned long long* states) {
  __shared__ int sums[kThreads], before;
  const int tile = scan_own_tile(in, next_tile, sums);
  if (threadIdx.x == kThreads - 1) {
    states[tile] = kOwnSum + sums[threadIdx.x];
    int total = 0;
    for (int earlier = tile - 1; earlier >= 0; --earlier) {
      unsigned long long state = 0;
      while (state == 0) state = states[earlier];
      total += static_cast<int>(state);
      if (state >= kWholeSum) break;
    }
    states[tile] = kWholeSum + total + sums[threadIdx.x];
    before = total;
  }
  __syncthreads();
  out[tile * kThreads + threadIdx.x] = before + sums[threadIdx.x];
}

int main() {
  std::vector<int> values(kCount);
  for (int i = 0; i < kCount; ++i) values[i] = i % 7;
  int *in, *out, *scratch;
  cudaMalloc(&in, kCount * sizeof(int));
  cudaMalloc(&out, kCount * sizeof(int));
  cudaMalloc(&scratch, (2 + 2 * kTiles) * sizeof(int));
  cudaMemcpy(in, values.data(), kCount * sizeof(int), cudaMemcpyHostToDevice);
  for (const bool is_chained : {true, false}) {
    cudaMemset(scratch, 0, (2 + 2 * kTiles) * sizeof(int));
    if (is_chained) {
      chained<<<kTiles, kThreads>>>(in, out, scratch, scratch + 2, scratch + 2 + kTiles);
    } else {
      look_back<<<kTiles, kThreads>>>(in, out, scratch,
                                      reinterpret_cast<unsigned long long*>(scratch + 2));
    }
    cudaMemcpy(values.data(), out, kCount * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", values[kThreads], values[kCount / 2], values.back());
  }
  for (int* buffer : {in, out, scratch}) cudaFree(buffer);
}
