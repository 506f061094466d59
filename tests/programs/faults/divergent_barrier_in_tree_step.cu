// The barrier of a tree sum is inside the branch that only half the threads take.
__global__ void sum(int* out) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = t;
  __syncthreads();
  for (int half = 64; half > 0; half /= 2) {
    if (t < half) {
      s[t] += s[t + half];
      __syncthreads();  // error: divergent-barrier
    }
  }
  if (t == 0) *out = s[0];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  sum<<<1, 128>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
