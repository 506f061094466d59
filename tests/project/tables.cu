#include "scale.h"

__constant__ int factors[2];
__device__ int total;

static __device__ int offset = 1000;
static __global__ void prepare() { total = offset; }

__device__ int add_to_total(int value) { return atomicAdd(&total, value); }

void set_factors(int first, int second) {
  const int both[] = {first, second};
  cudaMemcpyToSymbol(factors, both, sizeof both);
  prepare<<<1, 1>>>();
  ++launches();
}

int read_total() {
  int sum = 0;
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  return sum;
}
