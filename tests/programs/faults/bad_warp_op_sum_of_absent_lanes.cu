// A shuffle sum over 20 lanes adds values from the 12 that returned, and stores the result.
__device__ float warp_sum(float v) {
  for (int offset = 16; offset > 0; offset /= 2) {
    v += __shfl_down_sync(0xffffffff, v, offset);  // error: bad-warp-op
  }
  return v;
}

__global__ void total(float* out, int n) {
  if (threadIdx.x >= n) return;
  float sum = warp_sum(threadIdx.x + 1.0f);
  if (threadIdx.x == 0) *out = sum;
}

int main() {
  float *out, sum;
  cudaMalloc(&out, sizeof(float));
  total<<<1, 32>>>(out, 20);
  cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost);
  cudaFree(out);
}
