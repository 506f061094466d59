// Generic kernels that take functors and lambdas, with buffers owned by unique_ptr.
#include <array>
#include <cstdio>
#include <memory>

template <class F>
__global__ void for_each_index(int n, F f) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n) f(i);
}

struct Affine {
  int* data;
  int slope, intercept;
  __device__ void operator()(int i) const { data[i] = slope * data[i] + intercept; }
};

template <class... Terms>
__global__ void add_all(int* v, Terms... terms) {
  int sum = 0;
  auto take = [&](auto term) { sum += term; };
  (take(terms), ...);
  auto index = [] { return threadIdx.x; };
  v[index()] += sum;
}

int main() {
  constexpr int n = 200;
  int* v;
  cudaMalloc(&v, n * sizeof(int));
  std::unique_ptr<int, decltype(&cudaFree)> owner(v, cudaFree);
  int start = 5;
  auto square = [] __host__ __device__(int x) { return x * x; };
  for_each_index<<<2, 128>>>(n, [=] __device__(int i) { v[i] = square(i) + start; });
  for_each_index<<<2, 128>>>(n, Affine{v, 2, -1});
  add_all<<<1, n>>>(owner.get(), 1, 2u, char(3));
  std::array<int, n> host;
  cudaMemcpy(host.data(), v, sizeof host, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += host[i] != 2 * square(i) + 15;
  std::printf("last %d, %d wrong\n", host.back(), wrong);
  return wrong != 0;
}
