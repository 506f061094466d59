// Dynamic shared memory is split into an odd number of ints followed by doubles.
__global__ void weigh(double* out, int n) {
  extern __shared__ int keys[];
  double* weights = (double*)&keys[n];
  int t = threadIdx.x;
  keys[t] = t;
  weights[t] = 0.5 * t;  // error: misaligned
  __syncthreads();
  out[t] = keys[n - 1 - t] * weights[n - 1 - t];
}

int main() {
  const int n = 33;
  double* out;
  cudaMalloc(&out, n * sizeof(double));
  weigh<<<1, n, n * 12>>>(out, n);
  cudaDeviceSynchronize();
  cudaFree(out);
}
