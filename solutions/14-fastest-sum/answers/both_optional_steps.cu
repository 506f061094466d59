#include <type_traits>

#include "common/cuda_check.hpp"

template <class T>
struct alignas(16) Pack {
  T items[16 / sizeof(T)];
};

__device__ void add_to(float* total, float value) { atomicAdd(total, value); }
__device__ void add_to(double* total, double value) { atomicAdd(total, value); }
__device__ void add_to(long long* total, long long value) {
  atomicAdd(reinterpret_cast<unsigned long long*>(total), value);
}

template <class T, class Total>
__global__ void sum_kernel(const T* values, size_t n, Total* result) {
  constexpr size_t kItems = 16 / sizeof(T);
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  Total own = thread < n % kItems ? values[n - 1 - thread] : 0;
  for (size_t i = thread; i < n / kItems; i += size_t{gridDim.x} * blockDim.x) {
    const Pack<T> pack = reinterpret_cast<const Pack<T>*>(values)[i];
    for (const T item : pack.items) own += item;
  }
  for (int flip = 1; flip < 32; flip *= 2) own += __shfl_xor_sync(~0U, own, flip);
  if (threadIdx.x % 32 == 0) add_to(result, own);
}

template <class T, class Total>
void sum(const T* values, size_t n, Total*, Total* result) {
  CUDA_CHECK(cudaMemsetAsync(result, 0, sizeof(Total)));
  sum_kernel<<<32, 128>>>(values, n, result);
}
