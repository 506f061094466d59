// Atomics built from atomicCAS, each starting with a plain read as the textbooks do.
#include <cstdio>

__device__ double add_double(double* address, double value) {
  auto* bits = (unsigned long long*)address;
  unsigned long long seen = *bits, expected;
  do {
    expected = seen;
    double sum = __longlong_as_double(expected) + value;
    seen = atomicCAS(bits, expected, __double_as_longlong(sum));
  } while (seen != expected);
  return __longlong_as_double(seen);
}

__device__ void max_float(float* address, float value) {
  int seen = __float_as_int(*address);
  while (__int_as_float(seen) < value) {
    int before = atomicCAS((int*)address, seen, __float_as_int(value));
    if (before == seen) break;
    seen = before;
  }
}

__device__ double sum = 0;
__device__ float largest = -1e9f;

__global__ void gather() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  add_double(&sum, i * 0.5);
  max_float(&largest, i * 37 % 101 - 200.0f);
}

int main() {
  gather<<<3, 64>>>();
  double s = 0;
  float l = 0;
  cudaMemcpyFromSymbol(&s, sum, sizeof s);
  cudaMemcpyFromSymbol(&l, largest, sizeof l);
  printf("sum %.1f, largest %.1f\n", s, l);
  return s == 9168 && l == -100 ? 0 : 1;
}
