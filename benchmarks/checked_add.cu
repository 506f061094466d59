// An add as a tutorial writes it, for timing the emulator. Its argument is the number of elements.

#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

__global__ void add(const float* a, const float* b, float* sum, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) sum[i] = a[i] + b[i];
}

int main(int argc, char** argv) {
  const auto start = std::chrono::steady_clock::now();
  const int n = argc > 1 ? std::atoi(argv[1]) : 1'000'000;
  const size_t bytes = n * sizeof(float);
  auto* host = static_cast<float*>(std::malloc(bytes));
  for (int i = 0; i < n; ++i) host[i] = static_cast<float>(i % 1000);
  float *a = nullptr, *b = nullptr, *sum = nullptr;
  for (float** buffer : {&a, &b, &sum}) cudaMalloc(buffer, bytes);
  for (float* input : {a, b}) cudaMemcpy(input, host, bytes, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(a, b, sum, n);
  cudaMemcpy(host, sum, bytes, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += host[i] != static_cast<float>(2 * (i % 1000)) ? 1 : 0;
  for (float* buffer : {a, b, sum}) cudaFree(buffer);
  std::free(host);

  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%10d elements %6.2f s %6ld MB\n", n, seconds.count(), usage.ru_maxrss / 1024);
  return wrong == 0 ? 0 : 1;
}
