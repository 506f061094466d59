#include <cstddef>

// Adds two vectors with all the cores of the CPU.
void add(const float* a, const float* b, float* sum, size_t n) {
#pragma omp parallel for
  for (size_t i = 0; i < n; ++i) {
    sum[i] = a[i] + b[i];
  }
}
