// Half a warp shuffles with the full mask while the other half waits at a barrier.
__global__ void pairs(int* out) {
  int v = threadIdx.x;
  if (threadIdx.x < 16) {
    v += __shfl_xor_sync(0xffffffff, v, 1);  // error: bad-warp-op
  }
  __syncthreads();
  out[threadIdx.x] = v;
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  pairs<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
