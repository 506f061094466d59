__global__ void add_kernel(const float* a, const float* b, float* sum, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  sum[i] = a[i] + b[i];
}

void add(const float* a, const float* b, float* sum, size_t n) {
  add_kernel<<<n / 128 + 1, 128>>>(a, b, sum, n);
}
