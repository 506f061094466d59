// Lesson 14's tuned sum gives the same bits on every call, in whatever order its blocks finish.
#include <cstdio>
#include <vector>

#include "lessons/14-fastest-sum/tuned.cuh"

template <class T>
int calls_that_differ() {
  const size_t n = 200'003;
  std::vector<T> host(n);
  // Of very different sizes, so that any other order of the partial sums rounds differently.
  for (size_t i = 0; i < n; ++i) host[i] = T(1) / T(1 + i % 9973) * T(1 + i / 5000 % 7 * 1000);
  T *values, *partial_sums, *result, first = 0;
  CUDA_CHECK(cudaMalloc(&values, n * sizeof(T)));
  CUDA_CHECK(cudaMalloc(&partial_sums, tuned::kMaxBlocks * sizeof(T)));
  CUDA_CHECK(cudaMalloc(&result, sizeof(T)));
  CUDA_CHECK(cudaMemcpy(values, host.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  int differing = 0;
  for (int call = 0; call < 20; ++call) {
    T total = 0;
    CUDA_CHECK(cudaMemset(result, 0, sizeof(T)));
    tuned_sum(values + 1, n - 1, partial_sums, result);
    CUDA_CHECK(cudaMemcpy(&total, result, sizeof(T), cudaMemcpyDeviceToHost));
    if (call == 0) first = total;
    differing += total != first || total == 0 ? 1 : 0;
  }
  for (T* buffer : {values, partial_sums, result}) CUDA_CHECK(cudaFree(buffer));
  return differing;
}

int main() {
  const int differing = calls_that_differ<float>() + calls_that_differ<double>();
  printf("%d calls differ\n", differing);
  return differing == 0 ? 0 : 1;
}
