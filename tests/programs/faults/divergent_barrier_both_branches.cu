// Even and odd threads wait at two different barriers.
__global__ void exchange(int* out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  if (t % 2 == 0) {
    s[t] = t;
    __syncthreads();  // error: divergent-barrier
    out[t] = s[t + 1];
  } else {
    s[t] = -t;
    __syncthreads();
    out[t] = s[t - 1];
  }
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  exchange<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
