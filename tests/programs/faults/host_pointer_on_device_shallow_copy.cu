// A struct is copied to the device, but the array it points to stays on the host.
struct Matrix {
  int width;
  float* elements;
};

__global__ void scale(Matrix* m) {
  int at = threadIdx.y * m->width + threadIdx.x;
  m->elements[at] *= 2;  // error: host-pointer-on-device
}

int main() {
  Matrix host{8, new float[64]()};
  Matrix* device;
  cudaMalloc(&device, sizeof(Matrix));
  cudaMemcpy(device, &host, sizeof(Matrix), cudaMemcpyHostToDevice);
  scale<<<1, dim3(8, 8)>>>(device);
  cudaDeviceSynchronize();
  cudaFree(device);
  delete[] host.elements;
}
