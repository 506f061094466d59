// Neighbors, also in different blocks, write different bytes of one word. That is no race.
#include <stdio.h>
#include <string.h>

struct Pixel {
  unsigned char channel[3];
};

__global__ void shout(char* text, int n) {
  int i = threadIdx.x * gridDim.x + blockIdx.x;
  if (i < n && text[i] >= 'a' && text[i] <= 'z') text[i] -= 'a' - 'A';
}

__global__ void paint(Pixel* image) {
  image[threadIdx.x].channel[blockIdx.x] = threadIdx.x + 50 * blockIdx.x;
}

__global__ void pack(unsigned* out) {
  __shared__ union {
    unsigned char bytes[64];
    unsigned words[16];
  } s;
  s.bytes[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x < 16) out[threadIdx.x] = s.words[threadIdx.x];
}

int main() {
  char text[] = "three blocks take turns", *d_text;
  Pixel image[7], *d_image;
  unsigned words[16], *d_words;
  cudaMalloc(&d_text, sizeof text);
  cudaMalloc(&d_image, sizeof image);
  cudaMalloc(&d_words, sizeof words);
  cudaMemcpy(d_text, text, sizeof text, cudaMemcpyHostToDevice);
  shout<<<3, 32>>>(d_text, strlen(text));
  paint<<<3, 7>>>(d_image);
  pack<<<1, 64>>>(d_words);
  cudaMemcpy(text, d_text, sizeof text, cudaMemcpyDeviceToHost);
  cudaMemcpy(image, d_image, sizeof image, cudaMemcpyDeviceToHost);
  cudaMemcpy(words, d_words, sizeof words, cudaMemcpyDeviceToHost);
  cudaFree(d_text);
  cudaFree(d_image);
  cudaFree(d_words);
  printf("%s %d %08x\n", text, image[6].channel[2], words[1]);
  return strcmp(text, "THREE BLOCKS TAKE TURNS") || image[6].channel[2] != 106 ||
         words[1] != 0x07060504;
}
