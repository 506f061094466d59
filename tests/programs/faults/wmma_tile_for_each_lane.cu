// The tile is found from the thread's index, and not from the warp's.
// says: thread 16 of block 0 gives store_matrix_sync another pointer
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  fragment<accumulator, 16, 16, 16, float> tile;
  fill_fragment(tile, 1.0F);
  store_matrix_sync(c + threadIdx.x / 16 * 16, tile, 32, mem_row_major);  // error: bad-warp-op
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 32>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
