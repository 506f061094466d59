// A thread for every cell, black before red, and a reduction by shuffles after every sweep.

#include "common/cuda_check.hpp"

__device__ float imbalance(const float* plate, size_t side, size_t i) {
  const size_t row = i / side, column = i % side;
  if (row == 0 || column == 0 || row + 1 >= side || column + 1 == side) return 0;
  return 0.25F * (plate[i - side] + plate[i - 1] + plate[i + 1] + plate[i + side]) - plate[i];
}

__global__ void relax(float* plate, size_t side, float omega, size_t color) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < side * side && (i / side + i % side) % 2 == color)
    plate[i] += omega * imbalance(plate, side, i);
}

// Floats that are not negative are in the same order as their bits.
__global__ void find_largest(const float* plate, size_t side, int* largest) {
  float own = fabsf(imbalance(plate, side, size_t{blockIdx.x} * blockDim.x + threadIdx.x));
  for (int step = 16; step > 0; step /= 2) own = fmaxf(own, __shfl_xor_sync(0xffffffff, own, step));
  if (threadIdx.x % 32 == 0) atomicMax(largest, __float_as_int(own));
}

float largest_imbalance(const float* plate, size_t side, float* scratch) {
  CUDA_CHECK(cudaMemset(scratch, 0, sizeof(float)));
  find_largest<<<(side * side + 127) / 128, 128>>>(plate, side, reinterpret_cast<int*>(scratch));
  float largest = 0;
  CUDA_CHECK(cudaMemcpy(&largest, scratch, sizeof(float), cudaMemcpyDeviceToHost));
  return largest;
}

int solve(float* plate, size_t side, float omega, float tolerance, int max_sweeps) {
  const size_t cells = side * side, blocks = (cells + 127) / 128;
  float* on_gpu = nullptr;
  CUDA_CHECK(cudaMalloc(&on_gpu, (cells + 1) * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(on_gpu, plate, cells * sizeof(float), cudaMemcpyHostToDevice));
  int sweeps = 0;
  for (float largest = tolerance; largest >= tolerance && sweeps < max_sweeps; ++sweeps) {
    relax<<<blocks, 128>>>(on_gpu, side, omega, 1);
    relax<<<blocks, 128>>>(on_gpu, side, omega, 0);
    largest = largest_imbalance(on_gpu, side, on_gpu + cells);
  }
  CUDA_CHECK(cudaMemcpy(plate, on_gpu, cells * sizeof(float), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(on_gpu));
  return sweeps;
}
