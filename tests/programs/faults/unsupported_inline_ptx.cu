// Inline PTX cannot run on a CPU.
__device__ unsigned lane_id() {
  unsigned lane;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));  // error: unsupported
  return lane;
}

__global__ void lanes(unsigned* out) { out[threadIdx.x] = lane_id(); }

int main() {
  unsigned* out;
  cudaMalloc(&out, 64 * sizeof(unsigned));
  lanes<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
