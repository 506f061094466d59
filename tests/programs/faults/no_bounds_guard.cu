// The spare threads of the last block have no bounds guard.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void vecAdd(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];  // error: out-of-bounds
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> a(n), b(n), c(n);
  for (int i = 0; i < n; i++) {
    a[i] = i;
    b[i] = 2 * i + 1;
  }
  float *da, *db, *dc;
  cudaMalloc(&da, bytes);
  cudaMalloc(&db, bytes);
  cudaMalloc(&dc, bytes);
  cudaMemcpy(da, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(db, b.data(), bytes, cudaMemcpyHostToDevice);
  vecAdd<<<(n + 255) / 256, 256>>>(da, db, dc, n);
  cudaMemcpy(c.data(), dc, bytes, cudaMemcpyDeviceToHost);
  bool ok = true;
  for (int i = 0; i < n; i++) ok = ok && c[i] == a[i] + b[i];
  cudaFree(da);
  cudaFree(db);
  cudaFree(dc);
  puts(ok ? "OK" : "WRONG");
  return ok ? 0 : 1;
}

// replace: c[i] = a[i] + b[i];
// with: if (i < n) c[i] = a[i] + b[i];
