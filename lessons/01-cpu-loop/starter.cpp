#include <cstddef>

// Adds two vectors of n floats, element by element.
void add(const float* a, const float* b, float* sum, size_t n) {
  // TODO: Set each of the n elements of sum to the matching element of a plus that of b.
}
