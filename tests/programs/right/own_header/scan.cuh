// A prefix sum over one block, with its launcher.
#pragma once

#include "check.h"

template <typename T>
__global__ void scan_kernel(T* v) {
  extern __shared__ __align__(8) unsigned char raw[];
  T* s = reinterpret_cast<T*>(raw);
  const unsigned t = threadIdx.x;
  s[t] = v[t];
  for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
    __syncthreads();
    T left = t >= stride ? s[t - stride] : T();
    __syncthreads();
    s[t] += left;
  }
  v[t] = s[t];
}

template <typename T>
void scan(T* host, int n) {
  T* device;
  CUDA_CHECK(cudaMalloc(&device, n * sizeof(T)));
  CUDA_CHECK(cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice));
  scan_kernel<<<1, n, n * sizeof(T)>>>(device);
  CUDA_CHECK(cudaMemcpy(host, device, n * sizeof(T), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device));
}
