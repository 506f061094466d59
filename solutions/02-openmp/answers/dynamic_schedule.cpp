#include <cstddef>

void add(const float* a, const float* b, float* sum, size_t n) {
#pragma omp parallel for schedule(dynamic, 512)
  for (size_t i = 0; i < n; ++i) sum[i] = a[i] + b[i];
}
