// Work that is ordered by the default stream or by cudaFree, with no call to synchronize.
#include <cstdio>

__global__ void append(int* v, int digit) { v[threadIdx.x] = v[threadIdx.x] * 10 + digit; }

int main() {
  const size_t bytes = 64 * sizeof(int);
  int *device, *pinned, *spare, first[64];
  cudaMalloc(&device, bytes);
  cudaMalloc(&spare, bytes);
  cudaMallocHost(&pinned, bytes);
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);

  // The default stream waits for every blocking stream, and they wait for it.
  cudaMemset(device, 0, bytes);
  append<<<1, 64, 0, a>>>(device, 1);
  append<<<1, 64>>>(device, 2);
  append<<<1, 64, 0, b>>>(device, 3);
  cudaMemcpy(first, device, bytes, cudaMemcpyDeviceToHost);

  // A destroyed stream still finishes its work, and cudaFree waits for it.
  append<<<1, 64, 0, a>>>(device, 4);
  cudaMemcpyAsync(spare, device, bytes, cudaMemcpyDeviceToDevice, a);
  cudaMemcpyAsync(pinned, spare, bytes, cudaMemcpyDeviceToHost, a);
  cudaStreamDestroy(a);
  cudaFree(spare);
  int second = pinned[63];

  // A blocking copy also completes the earlier work on other buffers.
  append<<<1, 64, 0, b>>>(pinned, 5);
  int third;
  cudaMemcpy(&third, device, sizeof third, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", first[63], second, third, pinned[0]);
  bool ok = first[63] == 123 && second == 1234 && third == 1234 && pinned[0] == 12345;
  cudaStreamDestroy(b);
  cudaFree(device);
  cudaFreeHost(pinned);
  return !ok;
}
