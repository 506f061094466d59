// cudaMemcpy is given a count of elements instead of bytes.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

#define CHECK(call)                                    \
  do {                                                 \
    cudaError_t e_ = (call);                           \
    if (e_ != cudaSuccess) {                           \
      fprintf(stderr, "%s\n", cudaGetErrorString(e_)); \
      puts("WRONG");                                   \
      return 1;                                        \
    }                                                  \
  } while (0)

__global__ void negate(double* v, int n) {
  int i = threadIdx.x + blockIdx.x * blockDim.x;
  if (i < n) v[i] = -v[i];
}

int main() {
  const int n = 2000;
  std::vector<double> in(n), out(n);
  for (int i = 0; i < n; i++) in[i] = i + 0.5;
  double* d_v;
  CHECK(cudaMalloc(&d_v, n * sizeof(double)));
  CHECK(cudaMemcpy(d_v, in.data(), n, cudaMemcpyHostToDevice));  // error: bad-memcpy
  negate<<<(n + 127) / 128, 128>>>(d_v, n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out.data(), d_v, n * sizeof(double), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_v));
  for (int i = 0; i < n; i++)
    if (out[i] != -in[i]) {
      puts("WRONG");
      return 1;
    }
  puts("OK");
  return 0;
}

// replace: in.data(), n, cuda
// with: in.data(), n * sizeof(double), cuda
