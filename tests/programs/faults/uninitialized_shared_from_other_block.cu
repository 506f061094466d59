// Only block 0 fills a shared table, as if every block saw the same one.
__global__ void lookup(int* out) {
  __shared__ int squares[32];
  if (blockIdx.x == 0) squares[threadIdx.x] = threadIdx.x * threadIdx.x;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = squares[31 - threadIdx.x];  // error: uninitialized
}

int main() {
  int* out;
  cudaMalloc(&out, 96 * sizeof(int));
  lookup<<<3, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
