// A std::vector is built straight from a range of device memory.
#include <iostream>
#include <vector>

__global__ void halves(double* v) { v[threadIdx.x] = threadIdx.x / 2.0; }

int main() {
  double* v;
  cudaMalloc(&v, 32 * sizeof(double));
  halves<<<1, 32>>>(v);
  cudaDeviceSynchronize();
  std::vector<double> result(v, v + 32);  // error: device-pointer-on-host
  std::cout << result.back() << '\n';
  cudaFree(v);
}
