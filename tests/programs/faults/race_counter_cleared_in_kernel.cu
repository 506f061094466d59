// One thread clears the counter in the same kernel in which other blocks add to it.
__global__ void count_odd(int* counter) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) *counter = 0;  // error: race
  __syncthreads();
  if (i % 2 == 1) atomicAdd(counter, 1);
}

int main() {
  int* counter;
  cudaMalloc(&counter, sizeof(int));
  count_odd<<<4, 64>>>(counter);
  cudaDeviceSynchronize();
  cudaFree(counter);
}
