// One level of a breadth-first search: several threads may mark a vertex, all with the same level.
__global__ void visit(int* level, int current) {
  const unsigned v = threadIdx.x;
  if (level[v] != current - 1) return;
  const unsigned neighbor = 16 + v / 2;
  if (level[neighbor] == -1) level[neighbor] = current;  // warning: race
}

int main() {
  int* level;
  cudaMalloc(&level, 32 * sizeof(int));
  cudaMemset(level, 0xff, 32 * sizeof(int));
  cudaMemset(level, 0, 16 * sizeof(int));
  visit<<<1, 32>>>(level, 1);
  return cudaFree(level);
}
