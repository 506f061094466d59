// Every thread reads an offset, and thread 0 moves it on before the others have.
__global__ void append(int* offset, int* out) {
  const int start = *offset;  // error: race
  if (threadIdx.x == 0) *offset = start + 32;
  out[threadIdx.x] = start;
}

int main() {
  int* memory;
  cudaMalloc(&memory, 33 * sizeof(int));
  cudaMemset(memory, 0, sizeof(int));
  append<<<1, 32>>>(memory, memory + 1);
  return cudaFree(memory);
}
