// The source and the destination of an asynchronous copy are swapped.
int main() {
  float *h, *d;
  const size_t size = 256 * sizeof(float);
  cudaMallocHost(&h, size);
  cudaMalloc(&d, size);
  for (int i = 0; i < 256; ++i) h[i] = i;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMemcpyAsync(h, d, size, cudaMemcpyHostToDevice, s);  // error: bad-memcpy
  cudaStreamSynchronize(s);
  cudaStreamDestroy(s);
  cudaFree(d);
  cudaFreeHost(h);
}
