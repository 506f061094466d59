#include "common/cuda_check.hpp"

// Returns room for n floats on the host. The lesson copies them to the GPU and back.
float* allocate_vector(size_t n) {
  // TODO: This is pageable memory. Allocate pinned memory instead.
  return new float[n];
}

// Gives back what allocate_vector returned.
void free_vector(float* vector) {
  // TODO: Pinned memory has its own way of being freed.
  delete[] vector;
}
