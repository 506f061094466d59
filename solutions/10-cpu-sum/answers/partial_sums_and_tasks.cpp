#include <cstddef>

float parallel_sum(const float* values, size_t n) {
  float total = 0;
#pragma omp parallel
  {
    float mine = 0;
#pragma omp for nowait
    for (size_t i = 0; i < n; ++i) mine += values[i];
#pragma omp critical
    total += mine;
  }
  return total;
}

float pairwise_sum(const float* values, size_t n) {
  if (n < 2) return n == 0 ? 0 : values[0];
  float left = 0;
#pragma omp task shared(left)
  left = pairwise_sum(values, n / 2);
  const float right = pairwise_sum(values + n / 2, n - n / 2);
#pragma omp taskwait
  return left + right;
}
