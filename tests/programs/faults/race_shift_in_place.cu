// A string is shifted left in place, so each char is read by one thread and written by another.
__global__ void drop_first(char* text, int n) {
  int i = threadIdx.x;
  if (i + 1 < n) text[i] = text[i + 1];  // error: race
}

int main() {
  char words[] = "the quick brown fox jumps over the lazy dog";
  char* text;
  cudaMalloc(&text, sizeof words);
  cudaMemcpy(text, words, sizeof words, cudaMemcpyHostToDevice);
  drop_first<<<1, 64>>>(text, sizeof words);
  cudaMemcpy(words, text, sizeof words, cudaMemcpyDeviceToHost);
  cudaFree(text);
}
