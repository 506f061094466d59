// Reads the card's properties, and uses a stream of its own.

#include <initializer_list>

#include "common/cuda_check.hpp"

__global__ void kernel(const float* a, const float* b, float* sum, size_t n) {
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n;
       i += size_t{gridDim.x} * blockDim.x)
    sum[i] = a[i] + b[i];
}

void add(const float* a, const float* b, float* sum, size_t n) {
  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));
  for (const float* vector : std::initializer_list<const float*>{a, b, sum}) {
    if (n == 0 || card.concurrentManagedAccess == 0) break;
#if CUDART_VERSION >= 13000
    CUDA_CHECK(cudaMemPrefetchAsync(vector, n * sizeof(float),
                                    cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0, stream));
#else
    CUDA_CHECK(cudaMemPrefetchAsync(vector, n * sizeof(float), 0, stream));
#endif
  }
  kernel<<<card.multiProcessorCount, 128, 0, stream>>>(a, b, sum, n);
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaStreamDestroy(stream));
}
