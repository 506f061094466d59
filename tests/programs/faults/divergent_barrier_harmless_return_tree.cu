// The threads of a tree sum return as soon as they have no more work.
__global__ void sum(int* out) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = t;
  __syncthreads();
  for (int half = 64; half > 0; half /= 2) {
    if (t >= half) return;
    s[t] += s[t + half];
    __syncthreads();  // warning: divergent-barrier
  }
  *out = s[0];
}

int main() {
  int *out, total = 0;
  cudaMalloc(&out, sizeof(int));
  sum<<<1, 128>>>(out);
  cudaMemcpy(&total, out, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(out);
  return total == 127 * 64 ? 0 : 1;
}
