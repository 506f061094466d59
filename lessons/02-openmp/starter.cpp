#include <cstddef>

// Adds two vectors with all the cores of the CPU.
void add(const float* a, const float* b, float* sum, size_t n) {
  // TODO: One thread does all n additions. Have OpenMP share them among its threads.
  for (size_t i = 0; i < n; ++i) {
    sum[i] = a[i] + b[i];
  }
}
