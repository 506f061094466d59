// A pageable source may be refilled, or even freed, as soon as cudaMemcpyAsync returns.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

__global__ void increment(int* v) { ++v[threadIdx.x]; }

int main() {
  constexpr int chunk = 128;
  constexpr size_t bytes = chunk * sizeof(int);
  int* device;
  cudaMalloc(&device, 4 * bytes);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  {
    std::vector<int> staging(chunk);
    for (int k = 0; k < 4; ++k) {
      std::fill(staging.begin(), staging.end(), 10 * k);
      cudaMemcpyAsync(device + k * chunk, staging.data(), bytes, cudaMemcpyHostToDevice, stream);
      increment<<<1, chunk, 0, stream>>>(device + k * chunk);
    }
  }
  std::vector<int> result(4 * chunk);
  cudaMemcpyAsync(result.data(), device, 4 * bytes, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFree(device);
  int sum = std::accumulate(result.begin(), result.end(), 0);
  std::cout << "sum " << sum << '\n';
  return sum == 64 * chunk ? 0 : 1;
}
