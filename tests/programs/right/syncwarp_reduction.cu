// Sums in shared memory that __syncwarp orders, for whole warps and for halves of one.
#include <stdio.h>

template <unsigned int blockSize>
__global__ void reduce(int* g_odata) {
  __shared__ int sdata[blockSize];
  unsigned int tid = threadIdx.y * blockDim.x + threadIdx.x;
  sdata[tid] = tid + blockIdx.x;
  __syncthreads();
  if (blockSize >= 128) {
    if (tid < 64) sdata[tid] += sdata[tid + 64];
    __syncthreads();
  }
  if (tid < 32) {
    int v = sdata[tid];
#pragma unroll
    for (int offset = 32; offset > 0; offset >>= 1) {
      v += sdata[tid + offset];
      __syncwarp();
      sdata[tid] = v;
      __syncwarp();
    }
    if (tid == 0) g_odata[blockIdx.x] = v;
  }
}

__global__ void halves(int* g_odata) {
  __shared__ int sdata[32];
  int tid = threadIdx.x;
  unsigned mask = tid < 16 ? 0x0000ffff : 0xffff0000;
  sdata[tid] = tid;
  for (int offset = 8; offset > 0; offset >>= 1) {
    __syncwarp(mask);
    if (tid % 16 < offset) sdata[tid] += sdata[tid + offset];
  }
  if (tid % 16 == 0) g_odata[tid / 16] = sdata[tid];
}

int main() {
  int h[5], *d;
  cudaMalloc((void**)&d, sizeof(h));
  reduce<128><<<2, dim3(8, 16)>>>(d);
  reduce<64><<<1, 64>>>(d + 2);
  halves<<<1, 32>>>(d + 3);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  cudaFree(d);
  printf("%d %d %d %d %d\n", h[0], h[1], h[2], h[3], h[4]);
  return !(h[0] == 8128 && h[1] == 8256 && h[2] == 2016 && h[3] == 120 && h[4] == 376);
}
