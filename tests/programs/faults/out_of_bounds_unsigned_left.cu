// A stencil reads in[i - 1] with an unsigned i of 0, which wraps to 16 GB past the buffer.
__global__ void smooth(const float* in, float* out, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) {
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;  // error: out-of-bounds
  }
}

int main() {
  const unsigned n = 512;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  smooth<<<4, 128>>>(in, out, n);
  cudaDeviceSynchronize();
  cudaFree(in);
  cudaFree(out);
}
