// Many threads set one flag to true without an atomic.
__global__ void find_multiple(int of, bool* found) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i % of == 0) *found = true;  // warning: race
}

int main() {
  bool *flag, found = false;
  cudaMalloc(&flag, sizeof(bool));
  cudaMemset(flag, 0, sizeof(bool));
  find_multiple<<<4, 64>>>(7, flag);
  cudaMemcpy(&found, flag, sizeof(bool), cudaMemcpyDeviceToHost);
  cudaFree(flag);
  return found ? 0 : 1;
}
