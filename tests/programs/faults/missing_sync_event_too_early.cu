// The host waits for an event that was recorded before the copy it needs.
#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int *device, *host;
  cudaMalloc(&device, sizeof(int));
  cudaMallocHost(&host, sizeof(int));
  cudaEvent_t done;
  cudaEventCreate(&done);
  answer<<<1, 1>>>(device);
  cudaEventRecord(done);
  cudaMemcpyAsync(host, device, sizeof(int), cudaMemcpyDeviceToHost);
  cudaEventSynchronize(done);
  printf("%d\n", *host);  // error: missing-sync
  cudaEventDestroy(done);
  cudaFree(device);
  cudaFreeHost(host);
}
