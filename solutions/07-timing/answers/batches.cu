// An even number of batches, with events of their own that are read at the end.

#include <algorithm>

#include "common/cuda_check.hpp"

float time_kernel(void (*launch)()) {
  constexpr int kBatches = 6, kLaunches = 3;
  for (int i = 0; i < kLaunches; ++i) launch();
  cudaEvent_t marks[kBatches + 1];
  for (cudaEvent_t& mark : marks) CUDA_CHECK(cudaEventCreate(&mark));
  CUDA_CHECK(cudaEventRecord(marks[0]));
  for (int batch = 1; batch <= kBatches; ++batch) {
    for (int i = 0; i < kLaunches; ++i) launch();
    CUDA_CHECK(cudaEventRecord(marks[batch]));
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  float times[kBatches];
  for (int i = 0; i < kBatches; ++i)
    CUDA_CHECK(cudaEventElapsedTime(&times[i], marks[i], marks[i + 1]));
  for (cudaEvent_t mark : marks) CUDA_CHECK(cudaEventDestroy(mark));
  std::sort(times, times + kBatches);
  return (times[kBatches / 2 - 1] + times[kBatches / 2]) / 2 / kLaunches;
}
