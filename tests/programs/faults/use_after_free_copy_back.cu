// The results are copied back after their buffer was freed.
#include <vector>

__global__ void ramp(float* out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  std::vector<float> result(64);
  float* out;
  const size_t bytes = result.size() * sizeof(float);
  cudaMalloc(&out, bytes);
  ramp<<<1, 64>>>(out);
  cudaFree(out);
  float* host = result.data();
  cudaMemcpy(host, out, bytes, cudaMemcpyDeviceToHost);  // error: use-after-free
}
