// A home-made barrier across the grid, which needs all blocks to run at once.
__device__ unsigned arrived = 0;

__global__ void meet() {
  atomicAdd(&arrived, 1);
  while (atomicAdd(&arrived, 0) < gridDim.x) continue;  // error: unsupported
}

int main() {
  meet<<<4, 1>>>();
  return cudaDeviceSynchronize();
}
