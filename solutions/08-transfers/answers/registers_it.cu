// Pins ordinary memory where it is.

#include "common/cuda_check.hpp"

float* allocate_vector(size_t n) {
  auto* vector = new float[n + 1];
  CUDA_CHECK(cudaHostRegister(vector, (n + 1) * sizeof(float), cudaHostRegisterDefault));
  return vector;
}

void free_vector(float* vector) {
  CUDA_CHECK(cudaHostUnregister(vector));
  delete[] vector;
}
