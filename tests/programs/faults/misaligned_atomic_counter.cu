// A 64-bit counter is carved out of a workspace right after a 32-bit one.
__global__ void tally(unsigned* count, unsigned long long* total) {
  atomicAdd(count, 1u);
  atomicAdd(total, 1ull << 33);  // error: misaligned
}

int main() {
  char* workspace;
  cudaMalloc(&workspace, 64);
  cudaMemset(workspace, 0, 64);
  auto* count = reinterpret_cast<unsigned*>(workspace);
  auto* total = reinterpret_cast<unsigned long long*>(workspace + sizeof(unsigned));
  tally<<<2, 32>>>(count, total);
  cudaDeviceSynchronize();
  cudaFree(workspace);
}
