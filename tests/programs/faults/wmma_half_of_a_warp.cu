// The guard tests the thread's index, so it splits the warp.
// says: needs all 32 lanes of its warp, but lane 16 never makes the same call
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  if (threadIdx.x >= 16) return;
  fragment<accumulator, 16, 16, 16, float> tile;
  fill_fragment(tile, 1.0F);
  store_matrix_sync(c, tile, 32, mem_row_major);  // error: bad-warp-op
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 32>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
