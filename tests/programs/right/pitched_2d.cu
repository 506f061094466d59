// Pitched memory: a 2D memset, copies of whole images and of a window, and a tiled transpose.
#include <cuda.h>
#include <stdio.h>

#define W 37
#define H 21
#define TILE 16
#define ROW(base, pitch, y) ((int*)((char*)(base) + (y) * (pitch)))

__global__ void transpose(int* in, size_t inPitch, int* out, size_t outPitch) {
  __shared__ int tile[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  if (x < W && y < H) tile[threadIdx.y][threadIdx.x] = ROW(in, inPitch, y)[x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  if (x < H && y < W) ROW(out, outPitch, y)[x] += tile[threadIdx.x][threadIdx.y];
}

int main(int argc, char** argv) {
  int image[H][W], result[W][H], window[2][3], *in, *out, errors = 0;
  size_t inPitch, outPitch;
  for (int i = 0; i < W * H; i++) image[i / W][i % W] = i;
  cudaMallocPitch((void**)&in, &inPitch, W * sizeof(int), H);
  cudaMallocPitch(&out, &outPitch, H * sizeof(int), W);
  cudaMemcpy2D(in, inPitch, image, sizeof image[0], sizeof image[0], H, cudaMemcpyHostToDevice);
  cudaMemset2D(out, outPitch, 0xff, H * sizeof(int), W);
  transpose<<<dim3(3, 2), dim3(TILE, TILE)>>>(in, inPitch, out, outPitch);
  cudaMemcpy2D(result, sizeof result[0], out, outPitch, sizeof result[0], W,
               cudaMemcpyDeviceToHost);
  cudaMemcpy2DAsync(window, sizeof window[0], ROW(in, inPitch, 4) + 5, inPitch, sizeof window[0], 2,
                    cudaMemcpyDeviceToHost, 0);
  cudaStreamSynchronize(0);
  for (int i = 0; i < W * H; i++) errors += result[i % W][i / W] != i - 1;
  errors += window[1][2] != image[5][7];
  printf("corner %d, window %d, errors %d\n", result[W - 1][H - 1], window[1][2], errors);
  cudaFree(in);
  cudaFree(out);
  return errors != 0;
}
