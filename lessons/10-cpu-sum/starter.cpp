#include <cstddef>

// Adds up n floats with all the cores of the CPU.
float parallel_sum(const float* values, size_t n) {
  float total = 0;
  // TODO: Share this loop among the threads, without letting them race for `total`.
  for (size_t i = 0; i < n; ++i) {
    total += values[i];
  }
  return total;
}

// Adds up n floats on one core, losing as little as possible to rounding.
float pairwise_sum(const float* values, size_t n) {
  // TODO: Keep this loop for up to 32 values. For more, add the pairwise sums of the two halves.
  float total = 0;
  for (size_t i = 0; i < n; ++i) {
    total += values[i];
  }
  return total;
}
