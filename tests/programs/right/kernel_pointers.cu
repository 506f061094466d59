// Kernels launched through pointers, tables, a forwarding template and cudaLaunchKernel.
#include <cstdio>
#include <map>
#include <string>

typedef void (*Kernel)(int*, int);

__global__ void set(int* v, int x) { v[threadIdx.x] = x; }
__global__ void add(int* v, int x) { v[threadIdx.x] += x; }

template <int Factor>
__global__ void scale(int* v, int x) {
  v[threadIdx.x] *= Factor * x;
}

template <typename K, typename... Args>
void launch(K kernel, Args&&... args) {
  kernel<<<1, 32>>>(args...);
}

struct Stage {
  Kernel kernel;
  int operand;
  void run(int* v) const { this->kernel<<<1, 32>>>(v, operand); }
};

Kernel pick(bool adding) { return adding ? add : set; }

int main() {
  int *v, result = 0;
  cudaMalloc(&v, 32 * sizeof(int));
  Kernel table[] = {set, &add, scale<2>};
  for (int k = 0; k < 3; ++k) table[k]<<<1, 32>>>(v, k + 1);
  (*table[1])<<<1, 32>>>(v, 2);
  pick(true)<<<1, 32>>>(v, 3);
  std::map<std::string, Kernel> by_name{{"triple", scale<3>}};
  by_name["triple"]<<<1, 32>>>(v, 1);
  Stage{add, 4}.run(v);
  launch(scale<1>, v, short(2));
  int operand = 5;
  void* args[] = {&v, &operand};
  cudaLaunchKernel((const void*)add, dim3(1), dim3(32), args, 0, nullptr);
  operand = -1;  // The launch has already copied its arguments.
  cudaMemcpy(&result, v + 31, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(v);
  printf("%d\n", result);
  return result == 151 ? 0 : 1;
}
