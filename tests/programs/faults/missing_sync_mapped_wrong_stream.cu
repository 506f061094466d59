// The host waits for the wrong stream before it reads mapped memory.
#include <cstdio>

__global__ void greet(char* text) { text[threadIdx.x] = 'a' + threadIdx.x; }

int main() {
  char *host, *device;
  cudaHostAlloc(&host, 26, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&device, host, 0);
  cudaStream_t streams[2];
  for (auto& s : streams) cudaStreamCreate(&s);
  greet<<<1, 26, 0, streams[1]>>>(device);
  cudaStreamSynchronize(streams[0]);
  putchar(host[25]);  // error: missing-sync
  for (auto& s : streams) cudaStreamDestroy(s);
  cudaFreeHost(host);
}
