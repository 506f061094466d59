// With no fence, the next block may see the flag before it sees the total.
// says: needs __threadfence()
__global__ void chain(int* flags, int* totals) {
  const int tile = blockIdx.x;
  while (tile > 0 && atomicAdd(&flags[tile - 1], 0) == 0) {
  }
  totals[tile] = tile + (tile > 0 ? totals[tile - 1] : 0);  // error: race
  atomicAdd(&flags[tile], 1);
}

int main() {
  int *flags, *totals;
  cudaMalloc(&flags, 8 * sizeof(int));
  cudaMalloc(&totals, 8 * sizeof(int));
  cudaMemset(flags, 0, 8 * sizeof(int));
  chain<<<8, 1>>>(flags, totals);
  cudaFree(flags);
  cudaFree(totals);
}
