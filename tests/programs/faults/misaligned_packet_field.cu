// An int is read straight out of a byte stream, after a one-byte tag.
__device__ int payload(const unsigned char* packet) {
  return *(const int*)(packet + 1);  // error: misaligned
}

__global__ void parse(const unsigned char* packets, int* out) {
  out[threadIdx.x] = payload(packets + 8 * threadIdx.x);
}

int main() {
  unsigned char* packets;
  int* out;
  cudaMalloc(&packets, 8 * 16);
  cudaMalloc(&out, 16 * sizeof(int));
  cudaMemset(packets, 1, 8 * 16);
  parse<<<1, 16>>>(packets, out);
  cudaDeviceSynchronize();
  cudaFree(packets);
  cudaFree(out);
}
