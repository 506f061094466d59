// Each thread copies 16 bytes, and the tile has room for only half of them.
// says: elements 128 to 131 of `tile`
// needs: sm_80
__global__ void kernel(const float* in, float* out) {
  __shared__ float tile[128];
  const unsigned to = __cvta_generic_to_shared(tile) + 16 * threadIdx.x;
  asm("cp.async.cg.shared.global [%0], [%1], 16;"  // error: out-of-bounds
      :
      : "r"(to), "l"(in + 4 * threadIdx.x));
  asm("cp.async.wait_all;");
  out[threadIdx.x] = tile[4 * threadIdx.x];
}

int main() {
  float* numbers;
  cudaMalloc(&numbers, 512 * sizeof(float));
  cudaMemset(numbers, 0, 512 * sizeof(float));
  kernel<<<1, 64>>>(numbers, numbers + 256);
  cudaDeviceSynchronize();
  cudaFree(numbers);
}
