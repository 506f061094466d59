// The last steps of a sum rely on a warp running in lockstep, with volatile and no __syncwarp.
__device__ void warpReduce(volatile int* s, int tid) {
  for (int offset = 32; offset > 0; offset >>= 1) {
    s[tid] += s[tid + offset];  // error: race
  }
}

__global__ void reduce(int* out) {
  __shared__ int s[64];
  s[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  if (threadIdx.x < 32) warpReduce(s, threadIdx.x);
  if (threadIdx.x == 0) *out = s[0];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  reduce<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
