// Lesson 15's five jobs with other bugs than the starter's. None of them can hang a GPU.

#include "common/cuda_check.hpp"

constexpr unsigned kTile = 256;

unsigned blocks_for(size_t n) { return n == 0 ? 1 : (n + kTile - 1) / kTile; }

__device__ size_t own_index() { return size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

__global__ void differences_kernel(const float* in, float* out, size_t n) {
  const size_t i = own_index();
  if (i + 1 >= n) return;
  const float2 pair = *reinterpret_cast<const float2*>(in + i);  // misaligned for an odd i
  out[i] = pair.y - pair.x;
}

void differences(const float* in, float* out, size_t n) {
  differences_kernel<<<blocks_for(n), kTile>>>(in, out, n);
  CUDA_CHECK(cudaGetLastError());
}

__global__ void running_totals_kernel(const float* in, float* out, size_t n) {
  __shared__ float tile[kTile];
  const size_t i = own_index();
  tile[threadIdx.x] = i < n ? in[i] : 0;  // no barrier follows
  float total = 0;
  for (unsigned j = 0; j <= threadIdx.x; ++j) total += tile[j];
  if (i < n) out[i] = total;
}

void running_totals(const float* in, float* out, size_t n) {
  running_totals_kernel<<<blocks_for(n), kTile>>>(in, out, n);
  CUDA_CHECK(cudaGetLastError());
}

__global__ void count_digits_kernel(const float* in, float* out, size_t n) {
  const size_t i = own_index();
  if (i < n) out[static_cast<int>(in[i]) % 10] += 1;  // a race, but not in shared memory
}

void count_digits(const float* in, float* out, size_t n) {
  CUDA_CHECK(cudaMemset(out, 0, 10 * sizeof(float)));
  count_digits_kernel<<<blocks_for(n), kTile>>>(in, out, n);
  CUDA_CHECK(cudaGetLastError());
}

void reverse_tiles(const float*, float*, size_t) {}

void twice(const float* in, float* out, size_t n) {
  CUDA_CHECK(
      cudaMemcpy(out, in, (n + 1000) * sizeof(float), cudaMemcpyDeviceToDevice));  // too long
}
