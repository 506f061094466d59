// The program uses the tensor cores' matrix fragments.
#include <mma.h>  // error: unsupported

__global__ void ones(float* out) {
  using namespace nvcuda::wmma;
  fragment<accumulator, 16, 16, 16, float> tile;
  fill_fragment(tile, 1.0f);
  store_matrix_sync(out, tile, 16, mem_row_major);
}

int main() {
  float* out;
  cudaMalloc(&out, 256 * sizeof(float));
  ones<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
