#include "common/cuda_check.hpp"

template <int kThreads>
__global__ void add_kernel(const float* __restrict__ a, const float* __restrict__ b,
                           float* __restrict__ sum, int n) {
  for (unsigned i = threadIdx.x + kThreads * blockIdx.x; i < unsigned(n); i += kThreads * gridDim.x)
    sum[i] = __ldg(a + i) + __ldg(b + i);
}

void add(const float* a, const float* b, float* sum, int n) {
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  add_kernel<1024><<<multiprocessors, 1024>>>(a, b, sum, n);
}
