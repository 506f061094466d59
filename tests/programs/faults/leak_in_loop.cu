// A scratch buffer is allocated in every round and freed only after the last.
#include <cuda_runtime.h>

__global__ void fill(float* v, float value) { v[threadIdx.x] = value; }

int main() {
  float* scratch = nullptr;
  for (int round = 0; round < 5; ++round) {
    cudaMalloc(&scratch, 128 * sizeof(float));  // warning: leak
    fill<<<1, 128>>>(scratch, round);
  }
  cudaDeviceSynchronize();
  cudaFree(scratch);
  return 0;
}
