// The block count rounds down: wrong arithmetic, which only the program's own check can see.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void saxpy(int n, float alpha, const float* x, float* y) {
  int i = blockDim.x * blockIdx.x + threadIdx.x;
  if (i < n) y[i] = alpha * x[i] + y[i];
}

int main() {
  int n = 10000;
  std::vector<float> x(n, 2.0f), y(n, 1.0f);
  float* dx = 0;
  float* dy = 0;
  cudaMalloc((void**)&dx, n * sizeof(float));
  cudaMalloc((void**)&dy, n * sizeof(float));
  cudaMemcpy(dx, x.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(dy, y.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  int threads = 256;
  int blocks = n / threads;
  // clang-format off
  saxpy << <blocks, threads >> > (n, 3.0f, dx, dy);
  // clang-format on
  cudaMemcpy(y.data(), dy, n * sizeof(float), cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (float v : y) wrong += (v != 7.0f);
  cudaFree(dx);
  cudaFree(dy);
  printf("%s\n", wrong ? "WRONG" : "OK");
  return wrong ? 1 : 0;
}

// replace: n / threads
// with: (n + threads - 1) / threads
