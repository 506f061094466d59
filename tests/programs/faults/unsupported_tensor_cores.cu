// The program uses the tensor cores' experimental fragments of 4-bit integers.
// says: fewer than 8 bits
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void kernel(float* c) {
  fragment<matrix_a, 8, 8, 32, experimental::precision::u4, row_major> a;  // error: unsupported
  load_matrix_sync(a, c, 32);
}

int main() {
  float* c;
  cudaMalloc(&c, 20 * 32 * sizeof(float));
  cudaMemset(c, 0, 20 * 32 * sizeof(float));
  kernel<<<1, 32>>>(c);
  cudaDeviceSynchronize();
  cudaFree(c);
}
