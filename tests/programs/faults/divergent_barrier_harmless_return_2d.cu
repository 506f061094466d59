// Threads outside the image return before the barrier that publishes the block's brightness.
__global__ void shade(unsigned char* image, int width, int height) {
  __shared__ int brightness;
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) {
    return;
  }
  if (threadIdx.x == 0 && threadIdx.y == 0) brightness = 10 + blockIdx.x;
  __syncthreads();  // warning: divergent-barrier
  image[y * width + x] = brightness;
}

int main() {
  unsigned char *image, last = 0;
  cudaMalloc(&image, 20 * 13);
  shade<<<dim3(3, 2), dim3(8, 8)>>>(image, 20, 13);
  cudaMemcpy(&last, image + 20 * 13 - 1, 1, cudaMemcpyDeviceToHost);
  cudaFree(image);
  return last == 12 ? 0 : 1;
}
