// The spare threads of the last block leave their shared elements unset.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

template <class T, unsigned Threads>
__global__ void dot(const T* a, const T* b, T* partial, unsigned n) {
  __shared__ T products[Threads];
  const unsigned i = blockIdx.x * Threads + threadIdx.x;
  if (i < n) products[threadIdx.x] = a[i] * b[i];  // error: uninitialized
  for (unsigned s = Threads / 2; s != 0; s /= 2) {
    __syncthreads();
    if (threadIdx.x < s) products[threadIdx.x] += products[threadIdx.x + s];
  }
  if (threadIdx.x == 0) partial[blockIdx.x] = products[0];
}

template <class T>
T* upload(const std::vector<T>& v) {
  T* p = nullptr;
  cudaMalloc(&p, v.size() * sizeof(T));
  cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice);
  return p;
}

int main() {
  const unsigned n = 3001, blocks = (n + 127) / 128;
  std::vector<float> partial(blocks);
  float* a = upload(std::vector<float>(n, 2.0f));
  float* b = upload(std::vector<float>(n, 3.0f));
  float* p = upload(partial);
  dot<float, 128><<<blocks, 128>>>(a, b, p, n);
  cudaMemcpy(partial.data(), p, blocks * sizeof(float), cudaMemcpyDeviceToHost);
  double got = 0;
  for (float x : partial) got += x;
  cudaFree(a);
  cudaFree(b);
  cudaFree(p);
  const bool ok = got == 6.0 * n;
  std::puts(ok ? "OK" : "WRONG");
  return ok ? 0 : 1;
}

// replace: if (i < n) products[threadIdx.x] = a[i] * b[i];
// with: products[threadIdx.x] = i < n ? a[i] * b[i] : T(0);
