// A histogram's shared bins are counted into without being zeroed.
__global__ void histogram(unsigned* out) {
  __shared__ unsigned bins[16];
  atomicAdd(&bins[threadIdx.x % 16], 1u);  // error: uninitialized
  __syncthreads();
  if (threadIdx.x < 16) out[blockIdx.x * 16 + threadIdx.x] = bins[threadIdx.x];
}

int main() {
  unsigned* out;
  cudaMalloc(&out, 2 * 16 * sizeof(unsigned));
  histogram<<<2, 128>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
