// The CPU's best sum, from lesson 10, as a template.

#include <cstddef>
#include <type_traits>

template <class T, class Total = std::conditional_t<std::is_integral_v<T>, long long, T>>
Total parallel_sum(const T* values, size_t n) {
  Total total = 0;
#pragma omp parallel for simd reduction(+ : total)
  for (size_t i = 0; i < n; ++i) {
    total += values[i];
  }
  return total;
}
