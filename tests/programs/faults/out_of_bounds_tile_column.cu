// A halo column is stored one past the end of a tile's row, which is still inside the tile.
__global__ void halo(int* out) {
  __shared__ int tile[9][8];
  const int x = threadIdx.x, y = threadIdx.y;
  if (x == 7) tile[y][x + 1] = -1;  // error: out-of-bounds
  __syncthreads();
  tile[y][x] = x * y;
  __syncthreads();
  out[y * 8 + x] = tile[x][y];
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  halo<<<1, dim3(8, 8)>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
