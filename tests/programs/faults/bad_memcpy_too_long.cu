// The buffer is allocated for floats, and the copy is sized for doubles.
#include <cuda_runtime.h>

#include <vector>

int main() {
  const int n = 500;
  std::vector<double> samples(n, 1.0);
  const double* h = samples.data();
  double* d;
  cudaMalloc(&d, n * sizeof(float));
  const size_t bytes = n * sizeof(double);
  cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);  // error: bad-memcpy
  cudaFree(d);
}
