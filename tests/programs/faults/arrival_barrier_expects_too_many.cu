// The barrier is set up for more threads than the block has.
// says: 64 of the 128 arrivals
#include <cuda/barrier>

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0) init(&barrier, 128);
  __syncthreads();
  cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float), barrier);
  barrier.arrive_and_wait();  // error: divergent-barrier
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

int main() {
  float* numbers;
  cudaMalloc(&numbers, 512 * sizeof(float));
  cudaMemset(numbers, 0, 512 * sizeof(float));
  kernel<<<1, 64>>>(numbers, numbers + 256);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
