// The products are added to an accumulator that was never set to zero.
// says: uses an accumulator that nothing has filled
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(a, 1.0F);
  fill_fragment(b, 2.0F);
  mma_sync(sum, a, b, sum);  // error: uninitialized
  store_matrix_sync(c, sum, 32, mem_row_major);
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 32>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
