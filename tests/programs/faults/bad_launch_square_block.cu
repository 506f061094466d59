// A block of 64 by 64 is within the limit of each dimension, but has 4096 threads.
#include <cuda_runtime.h>

__global__ void clear(float* image, int width) { image[threadIdx.y * width + threadIdx.x] = 0; }

int main() {
  const int width = 64;
  float* image;
  cudaMalloc(&image, width * width * sizeof(float));
  dim3 block(width, width);
  clear<<<1, block>>>(image, width);  // error: bad-launch
  cudaDeviceSynchronize();
  cudaFree(image);
  return 0;
}
