// Rows of 10 floats are loaded as float4, but only every other row starts at a multiple of 16.
__global__ void first_four(const float* matrix, float* out, int width) {
  const float* row = matrix + threadIdx.x * width;
  float4 v = *reinterpret_cast<const float4*>(row);  // error: misaligned
  out[threadIdx.x] = v.x + v.y + v.z + v.w;
}

int main() {
  float *matrix, *out;
  cudaMalloc(&matrix, 32 * 10 * sizeof(float));
  cudaMalloc(&out, 32 * sizeof(float));
  cudaMemset(matrix, 0, 32 * 10 * sizeof(float));
  first_four<<<1, 32>>>(matrix, out, 10);
  cudaDeviceSynchronize();
  cudaFree(matrix);
  cudaFree(out);
}
