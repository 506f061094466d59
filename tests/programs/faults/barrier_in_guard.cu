// The barrier is inside the bounds guard, so the spare threads skip it.
#include <cooperative_groups.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>
namespace cg = cooperative_groups;

__global__ void differences(const int* in, int* out, int n) {
  cg::thread_block block = cg::this_thread_block();
  __shared__ int seen[256];
  const int t = block.thread_rank();
  const int i = blockIdx.x * block.size() + t;
  if (i < n) {
    seen[t] = in[i];
    block.sync();  // error: divergent-barrier
    const int left = t > 0 ? seen[t - 1] : (i > 0 ? in[i - 1] : 0);
    out[i] = seen[t] - left;
  }
}

int main() {
  const int n = 19 * 32;  // a whole number of warps, but not of blocks
  std::vector<int> in(n), out(n);
  for (int i = 0; i < n; ++i) in[i] = (i + 1) * (i + 1);
  int *d_in, *d_out;
  cudaMalloc(&d_in, n * sizeof(int));
  cudaMalloc(&d_out, n * sizeof(int));
  cudaMemcpy(d_in, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  differences<<<(n + 255) / 256, 256>>>(d_in, d_out, n);
  cudaMemcpy(out.data(), d_out, n * sizeof(int), cudaMemcpyDeviceToHost);
  bool ok = true;
  for (int i = 0; i < n; ++i) ok &= out[i] == 2 * i + 1;
  cudaFree(d_in);
  cudaFree(d_out);
  puts(ok ? "OK" : "WRONG");
  return ok ? 0 : 1;
}

// replace: block.sync();
// with: } block.sync(); if (i < n) {
