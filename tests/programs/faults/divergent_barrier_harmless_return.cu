// Spare threads return before a barrier, and nobody needs anything from them.
__global__ void reverse(int* out, int n) {
  __shared__ int s[64];
  int t = threadIdx.x;
  if (t >= n) return;
  s[t] = t;
  __syncthreads();  // warning: divergent-barrier
  out[t] = s[n - 1 - t];
}

int main() {
  int *out, first = 0;
  cudaMalloc(&out, 50 * sizeof(int));
  reverse<<<1, 64>>>(out, 50);
  cudaMemcpy(&first, out, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(out);
  return first == 49 ? 0 : 1;
}
