// The kernel has no guard for its spare threads.
// says: a buffer of 30 halves
#include <cuda_fp16.h>

__global__ void widen(const half* in, float* out) {
  out[threadIdx.x] = __half2float(in[threadIdx.x]);  // error: out-of-bounds
}

int main() {
  half* in;
  float* out;
  cudaMalloc(&in, 30 * sizeof(half));
  cudaMalloc(&out, 32 * sizeof(float));
  cudaMemset(in, 0, 30 * sizeof(half));
  widen<<<1, 32>>>(in, out);
  cudaDeviceSynchronize();
  cudaFree(in);
  cudaFree(out);
}
