// Launches written in odd ways, and text that only looks like a launch: add<<<1, 1>>>(1);
#include <cstdio>
#include <utility>
#include <vector>

__device__ int total;

__global__ void add(int amount = 1, const int* more = NULL);
__global__ void add(int amount, const int* more) { atomicAdd(&total, more ? *more : amount); }
extern "C" __global__ void plain(void) { atomicAdd(&total, 1); }
static void __global__ overloaded(int) { atomicAdd(&total, 10); }
static void __global__ overloaded(float) { atomicAdd(&total, 20); }

namespace outer::inner {
template <typename T, int N = 1>
__global__ void sized() {
  atomicAdd(&total, N * (int)sizeof(T));
}
}  // namespace outer::inner

template <typename T>
struct Box {
  T value;
};

#define CONFIG(n) <<<1, (n)>>>
#define TWICE(statement) \
  statement;             \
  statement
#define DEFINE_KERNEL(name, amount) \
  __global__ void name##_kernel() { atomicAdd(&total, amount); }
DEFINE_KERNEL(pasted, 1'000)

void returned() { return add<<<1, 1>>>(); }

int main() {
  std::vector<std::vector<std::pair<int, int>>> shapes{{{2, 3}}};
  int evaluated = 0;
  // clang-format off
  add << <1, 2>> > (1);                                          // 2
  add<<<shapes[0][0].first,  // blocks >>>
        shapes[0][0].second  /* threads <<< */
     >>>
     (1, NULL);                                                  // 6
  add<<<8 >> 2, 1 << 2, 0, 0>>>(1, 0);                           // 8
  add<<<(evaluated > 0 ? 9 : 1), dim3{2, 2}>>>(++evaluated * 0 + 1);  // 4
  add CONFIG(3) ();                                              // 3
  TWICE((::plain<<<1, 1>>>()));                                  // 2
  outer::inner::sized<Box<Box<int>>><<<1, 1>>>();                // 4
  outer::inner::sized<char, (3 > 2) + 1><<<1, sizeof(Box<Box<short>>)>>>();  // 4
  if (evaluated == 1) overloaded<<<1, 1>>>(0); else plain<<<9, 9>>>();       // 10
  overloaded<<<1, 1>>>(0.f), pasted_kernel<<<1, 1>>>();          // 1020
  [] { (add)<<<1, 1>>>('>' - '<'); }();                          // 2
  // clang-format on
  returned();  // 1
#if 0
  add<<<unfinished
#endif
  int result = 0;
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  printf("add<<<1, 1>>>() %s %d\n", R"x(__shared__ int s[4]; )" k<<<)x", result);
  return result == 1066 && evaluated == 1 ? 0 : 1;
}
