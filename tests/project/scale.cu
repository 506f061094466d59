#include "scale.h"

// tables.cu has others of these names.
static __device__ int offset = 3;
static __global__ void prepare() { offset *= 2; }

template <class T>
__global__ void scale_kernel(T* values) {
  const int value = values[threadIdx.x];
  add_to_total(value * factors[1] + offset + side());
}

template <class T>
void scale(T* values, int threads) {
  prepare<<<1, 1>>>();
  scale_kernel<<<1, threads>>>(values);
  launches() += 2;
}
template void scale(unsigned char*, int);
