// The upper half of a warp takes a broadcast from lane 0, which is not in its mask.
__global__ void broadcast(int* out) {
  int v = threadIdx.x + 100;
  if (threadIdx.x >= 16) {
    v = __shfl_sync(0xffff0000, v, 0);  // error: bad-warp-op
  }
  out[threadIdx.x] = v;
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  broadcast<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
