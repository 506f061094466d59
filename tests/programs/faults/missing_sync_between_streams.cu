// One stream consumes what another produces, with no event between them.
__global__ void produce(int* v) { v[threadIdx.x] = threadIdx.x; }

__global__ void consume(const int* v, int* out) {
  out[threadIdx.x] = v[threadIdx.x] + 1;  // error: missing-sync
}

int main() {
  int *v, *out;
  cudaMalloc(&v, 64 * sizeof(int));
  cudaMalloc(&out, 64 * sizeof(int));
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  produce<<<1, 64, 0, first>>>(v);
  consume<<<1, 64, 0, second>>>(v, out);
  cudaDeviceSynchronize();
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  cudaFree(v);
  cudaFree(out);
}
