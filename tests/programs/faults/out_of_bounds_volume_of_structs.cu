// A 3D kernel guards x and y but forgets z.
struct Voxel {
  unsigned char r, g, b;
};

__global__ void paint(Voxel* volume, int nx, int ny) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= nx || y >= ny) return;
  volume[(z * ny + y) * nx + x].g = 255;  // error: out-of-bounds
}

int main() {
  Voxel* volume;
  cudaMalloc(&volume, 10 * 9 * 7 * sizeof(Voxel));
  paint<<<dim3(3, 3, 2), dim3(4, 4, 4)>>>(volume, 10, 9);
  cudaDeviceSynchronize();
  cudaFree(volume);
}
