// Stream-ordered allocation: buffers are freed while the work that uses them is still queued.
#include <cstdio>

__global__ void ramp(int* v, int step) { v[threadIdx.x] = step * threadIdx.x; }

__global__ void add_up(const int* v, int* total) { atomicAdd(total, v[threadIdx.x]); }

int main() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int *total, result = 0;
  cudaMallocAsync((void**)&total, sizeof(int), stream);
  cudaMemsetAsync(total, 0, sizeof(int), stream);
  for (int step = 1; step <= 3; ++step) {
    int* scratch;
    cudaMallocAsync(&scratch, 100 * sizeof(int), stream);
    ramp<<<1, 100, 0, stream>>>(scratch, step);
    add_up<<<1, 100, 0, stream>>>(scratch, total);
    cudaFreeAsync(scratch, stream);
  }
  cudaMemcpyAsync(&result, total, sizeof result, cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(total, stream);
  cudaError_t status = cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  printf("%d %s\n", result, cudaGetErrorName(status));
  return result == 6 * 4950 ? 0 : 1;
}
