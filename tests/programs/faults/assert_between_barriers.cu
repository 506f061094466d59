// One thread of the last block fails an assert while the others wait at a barrier.
#include <cassert>

__global__ void check_sorted(int dip) {
  __shared__ int keys[64];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  keys[t] = i == dip ? -1 : i;
  __syncthreads();
  assert(t == 0 || keys[t - 1] <= keys[t]);  // error: assert
  __syncthreads();
}

int main() {
  check_sorted<<<3, 64>>>(170);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
