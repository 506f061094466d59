// A block is asked to hold 4096 threads.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

const int kCount = 4096;

__global__ void squares(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < kCount) out[i] = i * i;
}

int main() {
  std::vector<int> result(kCount, -1);
  int* out;
  cudaMalloc(&out, kCount * sizeof(int));
  cudaMemset(out, 0, kCount * sizeof(int));
  squares<<<1, kCount>>>(out);  // error: bad-launch
  cudaDeviceSynchronize();
  cudaMemcpy(result.data(), out, kCount * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int i = 0; i < kCount; ++i) {
    if (result[i] != i * i) {
      puts("WRONG");
      return 1;
    }
  }
  puts("OK");
}

// replace: <<<1, kCount>>>
// with: <<<kCount / 512, 512>>>
