#include <cstddef>

// This stands for a function in another file or a library: the compiler cannot put its code into
// the loop that calls it.
[[gnu::noinline]] float plus(float x, float y) { return x + y; }

// Adds two vectors, several elements with each instruction.
void add(const float* a, const float* b, float* sum, size_t n) {
#pragma omp parallel for
  for (size_t i = 0; i < n; ++i) {
    // TODO: A call for each element keeps the compiler from vectorizing this loop. Do without it.
    sum[i] = plus(a[i], b[i]);
  }
}
