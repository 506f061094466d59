// A global array without __device__ is passed to a kernel.
int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

__global__ void square(const int* in, int* out) {
  int p = in[threadIdx.x];  // error: host-pointer-on-device
  out[threadIdx.x] = p * p;
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof primes);
  square<<<1, 8>>>(primes, out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
