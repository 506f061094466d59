// Properties, attributes and occupancy size a launch. Only what all cards share is printed.
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define gpuCheck(call) check((call), __LINE__)
inline void check(cudaError_t code, int line) {
  if (code == cudaSuccess) return;
  printf("line %d: %s\n", line, cudaGetErrorString(code));
  exit(1);
}

__global__ void __launch_bounds__(256) count(int* total, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(total, 1);
}

__global__ void roomy(int* total, int n) {
  extern __shared__ int big[];
  big[n - 1 - threadIdx.x] = 1;
  atomicAdd(total, big[n - 1 - threadIdx.x]);
}

int main() {
  int devices, device, warp, version, grid, block, resident, *total, result;
  size_t available, capacity;
  cudaDeviceProp prop;
  cudaFuncAttributes attributes;
  gpuCheck(cudaGetDeviceCount(&devices));
  gpuCheck(cudaSetDevice(0));
  gpuCheck(cudaFree(0));
  gpuCheck(cudaGetDevice(&device));
  gpuCheck(cudaGetDeviceProperties(&prop, device));
  gpuCheck(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device));
  gpuCheck(cudaRuntimeGetVersion(&version));
  gpuCheck(cudaMemGetInfo(&available, &capacity));
  gpuCheck(cudaFuncGetAttributes(&attributes, count));
  gpuCheck(cudaFuncSetCacheConfig(count, cudaFuncCachePreferL1));
  gpuCheck(cudaOccupancyMaxPotentialBlockSize(&grid, &block, count, 0, 256));
  gpuCheck(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, count, block, 0));
  gpuCheck(cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  bool ok = devices >= 1 && warp == prop.warpSize && version == CUDART_VERSION;
  ok &= strlen(prop.name) > 0 && prop.major * 10 + prop.minor >= 75 && prop.l2CacheSize > 0;
  ok &= available <= capacity && prop.totalGlobalMem > 0 && prop.maxThreadsDim[2] == 64;
  ok &= resident >= 1 && resident * block <= prop.maxThreadsPerMultiProcessor;
  ok &= grid >= prop.multiProcessorCount && attributes.maxThreadsPerBlock >= block;

  gpuCheck(cudaMalloc(&total, sizeof(int)));
  gpuCheck(cudaMemset(total, 0, sizeof(int)));
  count<<<grid, block>>>(total, 5000);
  roomy<<<1, 32, 60000>>>(total, 15000);
  gpuCheck(cudaPeekAtLastError());
  gpuCheck(cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost));
  gpuCheck(cudaFree(total));
  gpuCheck(cudaDeviceReset());
  printf("counted %d, answers %s\n", result, ok ? "consistent" : "inconsistent");
  return ok && result == 5032 ? 0 : 1;
}
