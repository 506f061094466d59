// Pointers past the end, negative indexes, empty buffers, and a buffer that a static object frees.
#include <cstdio>

struct Workspace {
  int* data = nullptr;
  ~Workspace() { cudaFree(data); }
};

__global__ void fill(int* begin, int* end) {
  for (int* p = begin + threadIdx.x; p < end; p += blockDim.x) *p = p - begin;
}

__global__ void from_end(const int* end, int (*rows)[8], int* unused) {
  __shared__ int padded[34];
  int* centered = padded + 1;
  int t = threadIdx.x, local[2] = {t, -t};
  centered[t] = end[-1 - t];
  if (t == 0) centered[-1] = centered[32] = 0;
  __syncthreads();
  const int* source = t % 2 ? &centered[t + 1] : local;
  rows[t / 8][t % 8] = *source + centered[t - 1];
  if (unused != nullptr && t > 99) *unused = 1;
}

int main() {
  int host[32], *empty = nullptr, wrong = 0;
  cudaMalloc(&empty, 0);
  cudaMemcpy(empty, host, 0, cudaMemcpyHostToDevice);
  static Workspace workspace;
  cudaMalloc(&workspace.data, 132 * sizeof(int));
  int* end = workspace.data + 100;
  fill<<<1, 32>>>(workspace.data, end);
  // A host pointer is harmless as long as the kernel does not follow it.
  from_end<<<1, 32>>>(end, reinterpret_cast<int(*)[8]>(end), &wrong);
  cudaMemcpy(host, end, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(empty);
  for (int t = 0; t < 32; ++t) {
    int right = t == 31 ? 0 : 98 - t, left = t == 0 ? 0 : 100 - t;
    wrong += host[t] != (t % 2 ? right : t) + left;
  }
  printf("%d %d %d, %d wrong\n", host[0], host[1], host[31], wrong);
  return wrong != 0;
}
