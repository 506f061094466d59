// The SIMD intrinsics, and settings and annotations that change only speed.
#include <nvtx3/nvToolsExtCudaRt.h>

#include <cstdio>
#include <nvtx3/nvtx3.hpp>

__device__ const unsigned words[] = {0, 0xFFFFFFFF, 0x80007FFF, 0x7F80FF01, 0x8001FE7F, 0x1234ABCD};

#define SHOW(name, ...)                                                   \
  {                                                                       \
    unsigned halves = 0, bytes = 0;                                       \
    for (int i = 0; i < 36; ++i) {                                        \
      [[maybe_unused]] const unsigned x = words[i / 6], y = words[i % 6]; \
      halves = halves * 31 + __v##name##2(__VA_ARGS__);                   \
      bytes = bytes * 31 + __v##name##4(__VA_ARGS__);                     \
    }                                                                     \
    printf(#name " %x %x\n", halves, bytes);                              \
  }

// clang-format off
__global__ void show_all() {
  SHOW(abs, x) SHOW(absss, x) SHOW(neg, x) SHOW(negss, x) SHOW(add, x, y) SHOW(addss, x, y)
  SHOW(addus, x, y) SHOW(sub, x, y) SHOW(subss, x, y) SHOW(subus, x, y) SHOW(absdiffs, x, y)
  SHOW(absdiffu, x, y) SHOW(avgs, x, y) SHOW(avgu, x, y) SHOW(haddu, x, y) SHOW(maxs, x, y)
  SHOW(maxu, x, y) SHOW(mins, x, y) SHOW(minu, x, y) SHOW(sads, x, y) SHOW(sadu, x, y)
  SHOW(cmpeq, x, y) SHOW(cmpne, x, y) SHOW(cmpges, x, y) SHOW(cmpgeu, x, y) SHOW(cmpgts, x, y)
  SHOW(cmpgtu, x, y) SHOW(cmples, x, y) SHOW(cmpleu, x, y) SHOW(cmplts, x, y) SHOW(cmpltu, x, y)
  SHOW(seteq, x, y) SHOW(setne, x, y) SHOW(setges, x, y) SHOW(setgeu, x, y) SHOW(setgts, x, y)
  SHOW(setgtu, x, y) SHOW(setles, x, y) SHOW(setleu, x, y) SHOW(setlts, x, y) SHOW(setltu, x, y)
}
// clang-format on

int main() {
  NVTX3_FUNC_RANGE();
  const nvtx3::scoped_range range("all", nvtx3::rgb(1, 2, 3));
  nvtxEventAttributes_t mark = {};
  mark.version = NVTX_VERSION;
  mark.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  mark.messageType = NVTX_MESSAGE_TYPE_ASCII;
  mark.message.ascii = "start";
  nvtxMarkEx(&mark);

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  nvtxNameCudaStreamA(stream, "work");
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool;
  cudaMemPoolCreate(&pool, &properties);
  unsigned long long threshold = 1ULL << 32, threshold_read = 0;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold_read);
  void* buffer;
  cudaMallocFromPoolAsync(&buffer, 4096, pool, stream);

  cudaStreamAttrValue given, read;
  given.accessPolicyWindow = {buffer, 4096, 0.5f, cudaAccessPropertyPersisting,
                              cudaAccessPropertyStreaming};
  cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &given);
  cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &read);
  printf("threshold %llu, window of %zu bytes\n", threshold_read,
         read.accessPolicyWindow.num_bytes);

  show_all<<<1, 1, 0, stream>>>();
  cudaFreeAsync(buffer, stream);
  cudaStreamSynchronize(stream);
  cudaMemPoolDestroy(pool);
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
