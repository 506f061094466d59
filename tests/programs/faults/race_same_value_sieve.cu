// In a sieve, the threads for 2 and for 3 both cross out 6.
__global__ void sieve(char* composite, int n) {
  int factor = 2 + blockIdx.x * blockDim.x + threadIdx.x;
  for (int m = 2 * factor; m < n; m += factor) {
    composite[m] = 1;  // warning: race
  }
}

int main() {
  char *device, composite[200];
  cudaMalloc(&device, 200);
  cudaMemset(device, 0, 200);
  sieve<<<2, 8>>>(device, 200);
  cudaMemcpy(composite, device, 200, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return composite[91] && !composite[97] ? 0 : 1;
}
