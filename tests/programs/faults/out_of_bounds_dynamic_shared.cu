// The size of dynamic shared memory is given in elements instead of bytes.
template <typename T>
__global__ void reverse(T* v, int n) {
  extern __shared__ T staged[];
  staged[threadIdx.x] = v[threadIdx.x];  // error: out-of-bounds
  __syncthreads();
  v[threadIdx.x] = staged[n - 1 - threadIdx.x];
}

int main() {
  const int n = 64;
  double* v;
  cudaMalloc(&v, n * sizeof(double));
  cudaMemset(v, 0, n * sizeof(double));
  reverse<<<1, n, n>>>(v, n);
  cudaDeviceSynchronize();
  cudaFree(v);
}
