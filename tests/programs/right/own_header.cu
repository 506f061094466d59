// The kernel and its launch are in a header in a subfolder, which includes its neighbor.
#include <numeric>
#include <vector>

#include "own_header/check.h"
#include "own_header/scan.cuh"

template <typename T>
bool scans_right(int n) {
  std::vector<T> values(n), expected(n);
  std::iota(values.begin(), values.end(), T(1));
  std::partial_sum(values.begin(), values.end(), expected.begin());
  scan(values.data(), n);
  printf("%d values add up to %.0f\n", n, double(values.back()));
  return values == expected;
}

int main() {
  bool ok = scans_right<int>(1024);
  ok &= scans_right<double>(77);
  ok &= scans_right<short>(1);
  CUDA_CHECK(cudaGetLastError());
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
