// A launch macro is given the host's vector instead of its copy on the device.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

#define LAUNCH(kernel, n, ...) kernel<<<((n) + 255) / 256, 256>>>(__VA_ARGS__)

__global__ void offset(const float* in, float* out, float by, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] + by;
}

int main() {
  const int n = 3000;
  std::vector<float> h_in(n, 4.0f), h_out(n, 0.0f);
  float *d_in = nullptr, *d_out = nullptr;
  cudaMalloc(&d_in, n * sizeof(float));
  cudaMalloc(&d_out, n * sizeof(float));
  cudaMemcpy(d_in, h_in.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  LAUNCH(offset, n, h_in.data(), d_out, 1.5f, n);  // error: host-pointer-on-device
  cudaMemcpy(h_out.data(), d_out, n * sizeof(float), cudaMemcpyDeviceToHost);
  bool ok = true;
  for (float v : h_out) ok = ok && v == 5.5f;
  cudaFree(d_in);
  cudaFree(d_out);
  puts(ok ? "OK" : "WRONG");
  return ok ? 0 : 1;
}

// replace: h_in.data(), d_out
// with: d_in, d_out
