// An owning wrapper is passed by value, so its copy frees the buffer.
struct Buffer {
  float* data;
  explicit Buffer(int n) { cudaMalloc(&data, n * sizeof(float)); }
  ~Buffer() { cudaFree(data); }
};

__global__ void fill(float* v, float value) {
  v[threadIdx.x] = value;  // error: use-after-free
}

void clear(Buffer buffer, int n) { cudaMemset(buffer.data, 0, n * sizeof(float)); }

int main() {
  Buffer buffer(128);
  clear(buffer, 128);
  fill<<<1, 128>>>(buffer.data, 1.0f);
  cudaDeviceSynchronize();
}
