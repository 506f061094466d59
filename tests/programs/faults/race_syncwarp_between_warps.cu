// __syncwarp stands where two warps need __syncthreads.
__global__ void mirror(float* out) {
  __shared__ float staged[64];
  staged[threadIdx.x] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = staged[63 - threadIdx.x];  // error: race
}

int main() {
  float* out;
  cudaMalloc(&out, 64 * sizeof(float));
  mirror<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
