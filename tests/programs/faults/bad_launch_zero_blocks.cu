// The block count rounds down to zero for a small input.
template <class T>
__global__ void fill(T* v, int n, T value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = value;
}

template <class T>
void launch_fill(T* v, int n, T value) {
  fill<T><<<n / 256, 256>>>(v, n, value);  // error: bad-launch
}

int main() {
  short* v;
  cudaMalloc(&v, 100 * sizeof(short));
  launch_fill<short>(v, 100, 7);
  cudaDeviceSynchronize();
  cudaFree(v);
}
