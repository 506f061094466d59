// The matrix has 20 rows, so the second warp's tile does not fit.
// says: elements 640 to 643 of `c`
// says: a whole tile
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  fragment<accumulator, 16, 16, 16, float> tile;
  const int row = threadIdx.x / 32 * 16;
  load_matrix_sync(tile, c + row * 32, 32, mem_row_major);  // error: out-of-bounds
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 64>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
