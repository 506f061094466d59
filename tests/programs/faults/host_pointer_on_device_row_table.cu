// The rows are on the device, but the table of pointers to them is on the host.
#include <cuda_runtime.h>

#include <vector>

__global__ void clear(float** rows) {
  rows[blockIdx.x][threadIdx.x] = 0;  // error: host-pointer-on-device
}

int main() {
  std::vector<float*> rows(4);
  for (float*& row : rows) cudaMalloc(&row, 32 * sizeof(float));
  clear<<<4, 32>>>(rows.data());
  cudaDeviceSynchronize();
  for (float* row : rows) cudaFree(row);
}
