// The host reads the results before the streams have delivered them.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void triple(int* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] *= 3;
}

int main() {
  constexpr int kStreams = 4, kChunk = 8192, kTotal = kStreams * kChunk;
  int *host, *dev;
  if (cudaMallocHost(&host, kTotal * sizeof(int)) != cudaSuccess) {
    puts("WRONG");
    return 1;
  }
  cudaMalloc(&dev, kTotal * sizeof(int));
  for (int i = 0; i < kTotal; ++i) host[i] = i + 1;
  cudaStream_t streams[kStreams];
  for (auto& s : streams) cudaStreamCreate(&s);
  for (int k = 0; k < kStreams; ++k) {
    const int at = k * kChunk;
    cudaMemcpyAsync(dev + at, host + at, kChunk * sizeof(int), cudaMemcpyHostToDevice, streams[k]);
    triple<<<kChunk / 256, 256, 0, streams[k]>>>(dev + at, kChunk);
    cudaMemcpyAsync(host + at, dev + at, kChunk * sizeof(int), cudaMemcpyDeviceToHost, streams[k]);
  }
  bool ok = true;
  for (int i = kTotal - 1; i >= 0; --i) ok &= host[i] == 3 * (i + 1);  // error: missing-sync
  for (auto& s : streams) cudaStreamDestroy(s);
  cudaFree(dev);
  cudaFreeHost(host);
  puts(ok ? "OK" : "WRONG");
  return ok ? 0 : 1;
}

// replace: for (int i = kTotal - 1;
// with: for (auto& s : streams) cudaStreamSynchronize(s); for (int i = kTotal - 1;
