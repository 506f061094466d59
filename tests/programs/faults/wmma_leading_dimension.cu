// One element of padding avoids bank conflicts for plain loads, but tensor cores cannot use it.
// says: a leading dimension of 17
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  __shared__ float padded[16][17];
  fragment<accumulator, 16, 16, 16, float> tile;
  load_matrix_sync(tile, c, 32, mem_row_major);
  store_matrix_sync(&padded[0][0], tile, 17, mem_row_major);  // error: misaligned
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 32>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
