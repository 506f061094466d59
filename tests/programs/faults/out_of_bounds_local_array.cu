// A helper's loop runs to <= the length of a local array.
__device__ int digit_sum(int value, int count) {
  int digits[4];
  for (int k = 0; k <= count; ++k) {
    digits[k] = value % 10;  // error: out-of-bounds
    value /= 10;
  }
  return digits[0] + digits[1] + digits[2] + digits[3];
}

__global__ void sums(int* out, int count) { out[threadIdx.x] = digit_sum(threadIdx.x * 37, count); }

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  sums<<<1, 32>>>(out, 4);
  cudaDeviceSynchronize();
  cudaFree(out);
}
