// The emulator runs the common instructions of PTX, and this is a rare one.
// says: the PTX instruction `vabsdiff4.u32.u32.u32.add`
__device__ unsigned distance(unsigned a, unsigned b) {
  asm("vabsdiff4.u32.u32.u32.add %0, %0, %1, %2;"  // error: unsupported
      : "+r"(a)
      : "r"(b), "r"(0));
  return a;
}

__global__ void distances(unsigned* out) { out[threadIdx.x] = distance(threadIdx.x, 7); }

int main() {
  unsigned* out;
  cudaMalloc(&out, 64 * sizeof(unsigned));
  distances<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
