// Block 0 waits for a later block, which CUDA does not promise to run at the same time.
__device__ int arrived = 0;

__global__ void meet(int* out) {
  atomicAdd(&arrived, 1);
  while (atomicAdd(&arrived, 0) < gridDim.x) continue;  // error: unsupported
  out[blockIdx.x] = 1;
}

int main() {
  int* out;
  cudaMalloc(&out, 4 * sizeof(int));
  meet<<<4, 1>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
