// The host polls an event and a stream, and reads one half of a buffer while the other is in use.
#include <cstdio>

__global__ void fill(int* v, int value) { v[threadIdx.x] = value; }

int main() {
  int* pinned;
  cudaMallocHost(&pinned, 128 * sizeof(int));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreateWithFlags(&stop, cudaEventBlockingSync);
  cudaStream_t stream = cudaStreamPerThread;
  cudaEventRecord(start, stream);
  fill<<<1, 64, 0, stream>>>(pinned, 7);
  cudaEventRecord(stop, stream);
  fill<<<1, 64, 0, stream>>>(pinned + 64, 8);

  while (cudaEventQuery(stop) == cudaErrorNotReady) continue;
  int first = pinned[63];
  float ms = -1;
  cudaError_t timed = cudaEventElapsedTime(&ms, start, stop);
  while (cudaStreamQuery(stream) != cudaSuccess) continue;
  int second = pinned[64];

  printf("%d %d %s\n", first, second, cudaGetErrorName(timed));
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  cudaFreeHost(pinned);
  return first == 7 && second == 8 && ms >= 0 ? 0 : 1;
}
