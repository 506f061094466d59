// Every thread, instead of one, zeroes the block's shared counter.
__global__ void count_threads(int* out) {
  __shared__ int count;
  count = 0;  // warning: race
  __syncthreads();
  atomicAdd(&count, 1);
  __syncthreads();
  if (threadIdx.x == 0) *out = count;
}

int main() {
  int *out, count = 0;
  cudaMalloc(&out, sizeof(int));
  count_threads<<<1, 96>>>(out);
  cudaMemcpy(&count, out, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(out);
  return count == 96 ? 0 : 1;
}
