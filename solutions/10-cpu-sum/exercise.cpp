#include <cstddef>

// Adds up n floats with all the cores of the CPU.
float parallel_sum(const float* values, size_t n) {
  float total = 0;
#pragma omp parallel for simd reduction(+ : total)
  for (size_t i = 0; i < n; ++i) {
    total += values[i];
  }
  return total;
}

// Adds up n floats on one core, losing as little as possible to rounding.
float pairwise_sum(const float* values, size_t n) {
  if (n > 32) {
    const size_t half = n / 2;
    return pairwise_sum(values, half) + pairwise_sum(values + half, n - half);
  }
  float total = 0;
  for (size_t i = 0; i < n; ++i) {
    total += values[i];
  }
  return total;
}
