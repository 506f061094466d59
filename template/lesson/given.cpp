// The same job on one CPU core, to compare the kernel with.

#include <cstddef>

void saxpy(float a, const float* x, const float* y, float* out, size_t n) {
  for (size_t i = 0; i < n; ++i) out[i] = a * x[i] + y[i];
}
