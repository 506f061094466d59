#include <omp.h>

#include <cstddef>

void add(const float* a, const float* b, float* sum, size_t n) {
#pragma omp parallel
  {
    const size_t threads = omp_get_num_threads();
    const size_t me = omp_get_thread_num();
    for (size_t i = n * me / threads; i < n * (me + 1) / threads; ++i) sum[i] = a[i] + b[i];
  }
}
