// A string is copied without its terminator, and the kernel looks for one.
#include <cstring>

__global__ void length(const char* text, int capacity, int* out) {
  int n = 0;
  while (n < capacity && text[n] != 0) ++n;  // error: uninitialized
  *out = n;
}

int main() {
  const char* word = "hello";
  char* text;
  int* out;
  cudaMalloc(&text, 8);
  cudaMalloc(&out, sizeof(int));
  cudaMemcpy(text, word, strlen(word), cudaMemcpyHostToDevice);
  length<<<1, 1>>>(text, 8, out);
  cudaDeviceSynchronize();
  cudaFree(text);
  cudaFree(out);
}
