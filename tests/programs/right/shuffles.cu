// The four shuffles, at every width and on several types, against their definitions.
#include <cstdio>

#define FULL_MASK 0xffffffffu

template <typename T>
__global__ void shuffle(T* out, T scale, int width) {
  int lane = threadIdx.x;
  T v = scale * lane;
  out[lane] = __shfl_sync(FULL_MASK, v, 35, width);
  out[32 + lane] = __shfl_up_sync(FULL_MASK, v, 1, width);
  out[64 + lane] = __shfl_down_sync(FULL_MASK, v, 3, width);
  out[96 + lane] = __shfl_xor_sync(FULL_MASK, v, 5, width);
}

template <typename T>
int test(const char* name, T scale) {
  T host[128], *out;
  cudaMalloc(&out, sizeof host);
  int wrong = 0;
  for (int width = 2; width <= 32; width *= 2) {
    shuffle<<<1, 32>>>(out, scale, width);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    double checksum = 0;
    for (int lane = 0; lane < 32; ++lane) {
      int at = lane % width, first = lane - at;
      // A butterfly may reach into an earlier segment, but not into a later one.
      int from[] = {first + 35 % width, at >= 1 ? lane - 1 : lane, at + 3 < width ? lane + 3 : lane,
                    (lane ^ 5) < first + width ? lane ^ 5 : lane};
      for (int k = 0; k < 4; ++k) {
        wrong += host[32 * k + lane] != scale * from[k];
        checksum += host[32 * k + lane] / scale * (lane + k);
      }
    }
    printf("%s, width %d: %.0f\n", name, width, checksum);
  }
  cudaFree(out);
  return wrong;
}

int main() {
  int wrong = test("int", -3);
  wrong += test("unsigned", 7u);
  wrong += test("long long", 1ll << 40);
  wrong += test("float", 0.5f);
  wrong += test("double", 0.25);
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
