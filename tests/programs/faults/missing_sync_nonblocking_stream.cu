// cudaMemcpy is trusted to wait for a non-blocking stream, which it does not.
#include <cuda_runtime.h>

__global__ void ramp(float* v) { v[threadIdx.x] = threadIdx.x; }

int main() {
  float h[64], *d;
  cudaMalloc(&d, sizeof h);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  ramp<<<1, 64, 0, stream>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);  // error: missing-sync
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFree(d);
}
