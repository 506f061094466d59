// The CPU's best sum: lesson 10's OpenMP reduction as a template. Each thread keeps several vectors
// of sums, so that no addition has to wait for the one before. It also reads all four quarters of
// the array at once, which keeps more of its loads from memory in flight.

#include <cstddef>
#include <numeric>
#include <type_traits>

template <class T, class Total = std::conditional_t<std::is_integral_v<T>, long long, T>>
Total parallel_sum(const T* values, size_t n) {
  constexpr size_t kSums = 128 / sizeof(T);
  const size_t quarter = n / (4 * kSums) * kSums;
  Total total = std::accumulate(values + 4 * quarter, values + n, Total{0});
#pragma omp parallel reduction(+ : total)
  {
    Total sums[kSums] = {};
#pragma omp for nowait
    for (size_t first = 0; first < quarter; first += kSums) {
      const T* a = values + first;
      const T* b = a + quarter;
      const T* c = b + quarter;
      const T* d = c + quarter;
#pragma omp simd
      for (size_t k = 0; k < kSums; ++k) sums[k] += (Total{a[k]} + b[k]) + (Total{c[k]} + d[k]);
    }
    for (const Total sum : sums) total += sum;
  }
  return total;
}
