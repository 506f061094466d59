// A volume from cudaMalloc3D, visited by a grid and blocks of three dimensions.
#include <cstdio>

const int NX = 10, NY = 7, NZ = 5;

__global__ void label(cudaPitchedPtr volume) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= NX || y >= NY || z >= NZ) return;
  char* slice = (char*)volume.ptr + z * volume.pitch * volume.ysize;
  ((short*)(slice + y * volume.pitch))[x] += 100 * z + 10 * y + x;
}

int main() {
  short host[NZ][NY][NX];
  cudaExtent extent = make_cudaExtent(NX * sizeof(short), NY, NZ);
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, extent);
  cudaMemset3D(volume, 0, extent);
  dim3 block(4, 4, 2), grid;
  grid.x = 3;
  grid.y = 2;
  grid.z = 3;
  label<<<grid, block>>>(volume);
  cudaMemcpy3DParms copy = {0};
  copy.srcPtr = volume;
  copy.dstPtr = make_cudaPitchedPtr(host, NX * sizeof(short), NX, NY);
  copy.extent = extent;
  copy.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&copy);
  cudaFree(volume.ptr);
  int wrong = 0;
  for (int z = 0; z < NZ; z++)
    for (int y = 0; y < NY; y++)
      for (int x = 0; x < NX; x++) wrong += host[z][y][x] != 100 * z + 10 * y + x;
  printf("last %d, %d wrong\n", host[NZ - 1][NY - 1][NX - 1], wrong);
  return wrong != 0;
}
