// The copy back to the host says cudaMemcpyHostToDevice.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

namespace demo {
__global__ void twice(unsigned* v, unsigned n) {
  auto i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] *= 2u;
}
}  // namespace demo

int main() {
  constexpr unsigned n = 777;
  constexpr auto bytes = n * sizeof(unsigned);
  std::vector<unsigned> input(n, 21u), output(n, 0u);
  unsigned* gpu{};
  cudaMalloc(reinterpret_cast<void**>(&gpu), bytes);
  cudaMemcpy(gpu, input.data(), bytes, cudaMemcpyHostToDevice);
  demo::twice<<<(n + 63) / 64, 64>>>(gpu, n);
  cudaMemcpy(output.data(), gpu, bytes, cudaMemcpyHostToDevice);  // error: bad-memcpy
  cudaFree(gpu);
  const bool ok = output == std::vector<unsigned>(n, 42u);
  std::puts(ok ? "OK" : "WRONG");
  return ok ? 0 : 1;
}

// replace: gpu, bytes, cudaMemcpyHostToDevice
// with: gpu, bytes, cudaMemcpyDeviceToHost
