// A checked accessor catches one thread's index, before the access is made.
#include <assert.h>

template <typename T>
struct Span {
  T* data;
  int size;
  __host__ __device__ T& operator[](int i) const {
    assert(i < size && "index out of range");  // error: assert
    return data[i];
  }
};

__global__ void fill(Span<float> v) {
  if (threadIdx.x <= v.size) v[threadIdx.x] = 1;
}

int main() {
  Span<float> v{nullptr, 50};
  cudaMalloc(&v.data, v.size * sizeof(float));
  fill<<<1, 64>>>(v);
  cudaDeviceSynchronize();
  cudaFree(v.data);
}
