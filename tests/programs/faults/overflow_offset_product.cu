// The product is computed as an int, and only then widened.
// says: 72000
// says: 30000
// says: which does not fit in
__global__ void batch_starts(size_t* starts, int tokens, int words) {
  const int batch = threadIdx.x;
  starts[batch] = batch * tokens * words;  // error: overflow
}

int main() {
  size_t* starts;
  cudaMalloc(&starts, 64 * sizeof(size_t));
  batch_starts<<<1, 64>>>(starts, 2000, 30000);
  cudaFree(starts);
}
