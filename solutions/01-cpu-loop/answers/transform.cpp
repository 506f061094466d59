#include <algorithm>
#include <functional>

void add(const float* a, const float* b, float* sum, size_t n) {
  std::transform(a, a + n, b, sum, std::plus<>());
}
