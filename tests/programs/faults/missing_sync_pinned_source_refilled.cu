// A pinned staging buffer is refilled while its last copy is still queued.
#include <algorithm>

int main() {
  const int chunk = 256;
  int *staging, *device;
  cudaMallocHost(&staging, chunk * sizeof(int));
  cudaMalloc(&device, 2 * chunk * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int k = 0; k < 2; ++k) {
    std::fill(staging, staging + chunk, k + 1);  // error: missing-sync
    cudaMemcpyAsync(device + k * chunk, staging, chunk * sizeof(int), cudaMemcpyHostToDevice,
                    stream);
  }
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(staging);
}
