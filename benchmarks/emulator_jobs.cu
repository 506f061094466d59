// Kernels as a tutorial writes them, for timing the emulator. The arguments are a job and its size.
// It prints the seconds that the job took, its peak memory and that of its buffers, both in MB.

#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

constexpr int kThreads = 256, kTile = 16;

__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

__global__ void tree_sum(const float* values, float* sums, size_t n) {
  __shared__ float partial[kThreads];
  const unsigned thread = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * kThreads + thread;
  partial[thread] = i < n ? values[i] : 0;
  __syncthreads();
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    if (thread < half) partial[thread] += partial[thread + half];
    __syncthreads();
  }
  if (thread == 0) sums[blockIdx.x] = partial[0];
}

__global__ void naive_product(const float* a, const float* b, float* product, int n) {
  const int row = static_cast<int>(blockIdx.y * kTile + threadIdx.y);
  const int column = static_cast<int>(blockIdx.x * kTile + threadIdx.x);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  product[row * n + column] = sum;
}

__global__ void tiled_product(const float* a, const float* b, float* product, int n) {
  __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile];
  const int y = static_cast<int>(threadIdx.y), x = static_cast<int>(threadIdx.x);
  const int row = static_cast<int>(blockIdx.y) * kTile + y;
  const int column = static_cast<int>(blockIdx.x) * kTile + x;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  product[row * n + column] = sum;
}

int main(int argc, char** argv) {
  const auto start = std::chrono::steady_clock::now();
  if (argc != 3) return 2;
  const std::string job = argv[1];
  const int n = std::atoi(argv[2]);
  const bool is_product = job == "naive" || job == "tiled";
  const size_t bytes = sizeof(float) * n * (is_product ? n : 1);
  float *a = nullptr, *b = nullptr, *out = nullptr;
  for (float** buffer : {&a, &b, &out}) cudaMalloc(buffer, bytes);
  for (float* buffer : {a, b, out}) cudaMemset(buffer, 0, bytes);

  const int blocks = (n + kThreads - 1) / kThreads;
  const dim3 tiles(n / kTile, n / kTile), tile(kTile, kTile);
  if (job == "add") add<<<blocks, kThreads>>>(a, b, out, n);
  if (job == "tree") tree_sum<<<blocks, kThreads>>>(a, out, n);
  if (job == "naive") naive_product<<<tiles, tile>>>(a, b, out, n);
  if (job == "tiled") tiled_product<<<tiles, tile>>>(a, b, out, n);
  for (float* buffer : {a, b, out}) cudaFree(buffer);

  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%.3f %ld %zu\n", seconds.count(), usage.ru_maxrss * 1024 / 1'000'000,
              3 * bytes / 1'000'000);
}
