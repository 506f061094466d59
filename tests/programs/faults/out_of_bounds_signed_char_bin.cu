// A histogram uses a signed char as its bin, so accented letters count before the first bin.
__global__ void count_bytes(const signed char* text, int n, unsigned* bins) {
  int i = threadIdx.x;
  if (i < n) atomicAdd(&bins[text[i]], 1u);  // error: out-of-bounds
}

int main() {
  const char words[] = "caf\xc3\xa9 au lait";
  signed char* text;
  unsigned* bins;
  cudaMalloc(&text, sizeof words);
  cudaMalloc(&bins, 256 * sizeof(unsigned));
  cudaMemcpy(text, words, sizeof words, cudaMemcpyHostToDevice);
  cudaMemset(bins, 0, 256 * sizeof(unsigned));
  count_bytes<<<1, 32>>>(text, sizeof words, bins);
  cudaDeviceSynchronize();
  cudaFree(text);
  cudaFree(bins);
}
