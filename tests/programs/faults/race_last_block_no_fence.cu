// The last block adds up the partial sums, but no fence orders them before the atomic counter.
__device__ unsigned finished = 0;

__global__ void total(int* partial, int* out) {
  if (threadIdx.x != 0) return;
  partial[blockIdx.x] = blockIdx.x + 1;  // error: race
  if (atomicAdd(&finished, 1u) == gridDim.x - 1) {
    int sum = 0;
    for (int b = 0; b < gridDim.x; ++b) sum += partial[b];
    *out = sum;
  }
}

int main() {
  int* memory;
  cudaMalloc(&memory, 9 * sizeof(int));
  total<<<8, 32>>>(memory, memory + 8);
  cudaDeviceSynchronize();
  cudaFree(memory);
}
