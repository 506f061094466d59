// The size of the copy is the size of a pointer, so only two elements arrive.
__global__ void twice(int* v) { v[threadIdx.x] *= 2; }

void upload(int* d, const int* h) {
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);  // error: bad-memcpy
}

int main() {
  int values[64] = {1, 2, 3};
  int* d;
  cudaMalloc(&d, sizeof values);
  upload(d, values);
  twice<<<1, 64>>>(d);
  cudaDeviceSynchronize();
  cudaFree(d);
}
