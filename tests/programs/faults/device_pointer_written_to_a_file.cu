// The result is saved straight from the GPU's buffer.
#include <cstdio>

int main() {
  char* image;
  cudaMalloc(&image, 64);
  cudaMemset(image, 'x', 64);
  fwrite(image, 1, 64, stdout);  // error: device-pointer-on-host
  return cudaFree(image);
}
