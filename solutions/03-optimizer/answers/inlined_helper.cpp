#include <cstddef>

static float plus(float x, float y) { return x + y; }

void add(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ sum,
         size_t n) {
#pragma omp parallel for schedule(static)
  for (size_t i = 0; i < n; ++i) sum[i] = plus(a[i], b[i]);
}
