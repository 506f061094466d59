// Test and set with no atomic, where the threads store different values.
__global__ void highest(int* best) {
  const int mine = static_cast<int>(threadIdx.x * 7 % 32);
  if (mine > *best) *best = mine;  // error: race
}

int main() {
  int* best;
  cudaMalloc(&best, sizeof(int));
  cudaMemset(best, 0, sizeof(int));
  highest<<<1, 32>>>(best);
  return cudaFree(best);
}
