// The tile starts at column 1.
// says: starts at byte 4 of `c`
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  fragment<accumulator, 16, 16, 16, float> tile;
  fill_fragment(tile, 1.0F);
  store_matrix_sync(c + 1, tile, 32, mem_row_major);  // error: misaligned
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 32>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
