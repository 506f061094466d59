// The host prints a result from pinned memory after cleaning up.
#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int *device, *host;
  cudaMalloc(&device, sizeof(int));
  cudaMallocHost(&host, sizeof(int));
  answer<<<1, 1>>>(device);
  cudaMemcpy(host, device, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(device);
  cudaFreeHost(host);
  printf("%d\n", *host);  // error: use-after-free
}
