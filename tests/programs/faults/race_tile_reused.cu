// A tiled loop lacks its second barrier, so the next tile overwrites one still being read.
__global__ void column_sums(int* out, int tiles) {
  __shared__ int tile[16][16];
  int x = threadIdx.x, y = threadIdx.y, sum = 0;
  for (int t = 0; t < tiles; ++t) {
    tile[y][x] = t * 100 + y * x;  // error: race
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += tile[k][x];
  }
  out[y * 16 + x] = sum;
}

int main() {
  int* out;
  cudaMalloc(&out, 256 * sizeof(int));
  column_sums<<<1, dim3(16, 16)>>>(out, 3);
  cudaDeviceSynchronize();
  cudaFree(out);
}
