// std::accumulate runs on the host over a device buffer.
#include <cstdio>
#include <numeric>

__global__ void ramp(int* v) { v[threadIdx.x] = threadIdx.x; }

int main() {
  int* v;
  cudaMalloc(&v, 100 * sizeof(int));
  ramp<<<1, 100>>>(v);
  cudaDeviceSynchronize();
  int sum = std::accumulate(v, v + 100, 0);  // error: device-pointer-on-host
  std::printf("%d\n", sum);
  cudaFree(v);
}
