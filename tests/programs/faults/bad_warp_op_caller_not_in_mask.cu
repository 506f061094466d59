// The mask has four f's instead of eight, so the upper lanes are not in their own mask.
#include <cuda_runtime.h>

__global__ void vote(unsigned* out) {
  bool odd = threadIdx.x % 2;
  unsigned votes = __ballot_sync(0xffff, odd);  // error: bad-warp-op
  out[threadIdx.x] = votes;
}

int main() {
  unsigned* out;
  cudaMalloc(&out, 32 * sizeof(unsigned));
  vote<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
