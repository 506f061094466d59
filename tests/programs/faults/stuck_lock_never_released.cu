// The lock is taken and never given back.
__device__ int mutex = 0;

__device__ void lock() {
  while (atomicCAS(&mutex, 0, 1) != 0) continue;  // error: stuck
  __threadfence();
}

__global__ void add(int* total) {
  lock();
  *total += 1;
}

int main() {
  int* total;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  add<<<1, 64>>>(total);
  cudaDeviceSynchronize();
  cudaFree(total);
}
