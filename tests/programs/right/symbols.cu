// __constant__ and __device__ variables in many declarations, and every way to reach them.
#include <cstdio>

struct Line {
  float slope, intercept;
};

__constant__ Line line;
__device__ __constant__ int table[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
static __device__ int launches, results[8];
__device__ const char letters[] = "abcdefgh";
__device__ int* extra;
constexpr int kScale = 2;

namespace tuning {
__constant__ short bias{3};
}

template <class T>
__device__ T offset = T(10);

__global__ void apply() {
  int t = threadIdx.x;
  results[t] += line.slope * table[t / 4][t % 4] + line.intercept;
  results[t] += tuning::bias * kScale + (letters[t] - 'a') + extra[t] + offset<int>;
  if (t == 0) ++launches;
}

__global__ void count_calls(int* out) {
  static int calls = 0;
  *out = ++calls;
}

int main() {
  Line l{2, 1};
  int patch[2] = {70, 80}, host[8], count = 0, calls = 0, *buffer, *address;
  size_t size = 0;
  cudaMalloc(&buffer, sizeof host);
  cudaMemset(buffer, 0, sizeof host);
  cudaMemcpyToSymbol(line, &l, sizeof l);
  cudaMemcpyToSymbolAsync(table, patch, sizeof patch, 6 * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(extra, &buffer, sizeof buffer);
  apply<<<1, 8>>>();
  apply<<<1, 8>>>();
  cudaGetSymbolSize(&size, results);
  cudaGetSymbolAddress((void**)&address, results);
  cudaMemcpy(host, address, size, cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&count, launches, sizeof count, 0, cudaMemcpyDeviceToHost);
  for (int k = 0; k < 3; ++k) count_calls<<<1, 1>>>(buffer);
  cudaMemcpy(&calls, buffer, sizeof calls, cudaMemcpyDeviceToHost);
  cudaFree(buffer);
  bool ok = size == sizeof host && count == 2 && calls == 3;
  for (int t = 0; t < 8; ++t) {
    printf("%d ", host[t]);
    ok &= host[t] == 2 * (2 * (t < 6 ? t + 1 : patch[t - 6]) + 17 + t);
  }
  printf("\n%zu bytes, %d launches, %d calls\n", size, count, calls);
  return !ok;
}
