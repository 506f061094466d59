// A helper with a barrier is called in a strided loop that some threads leave a round earlier.
__device__ void stage(float* slot, float value) {
  *slot = value;
  __syncthreads();  // error: divergent-barrier
}

__global__ void halve(float* out, int n) {
  __shared__ float staged[64];
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    stage(&staged[threadIdx.x], i);
    out[i] = staged[threadIdx.x] / 2;
  }
}

int main() {
  float* out;
  cudaMalloc(&out, 150 * sizeof(float));
  halve<<<1, 64>>>(out, 150);
  cudaDeviceSynchronize();
  cudaFree(out);
}
