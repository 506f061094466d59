// The pretend card: an A100's limits, with few multiprocessors so that grids sized by it are small.

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "emulator/runtime/api/api_call.hpp"
#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/launch/registers.hpp"
#include "emulator/runtime/streams/capture.hpp"
#include "warpup_emu/api.h"

namespace warpup_emu {
namespace {

constexpr size_t kSharedPerMultiprocessor = size_t{164} << 10;

// A program can set these and read them back, but they have no effect.
struct Settings {
  std::array<size_t, 7> limits = {1024, size_t{8} << 20, size_t{8} << 20, 2, 2048, 64, 0};
  unsigned flags = 0;
  cudaFuncCache cache = cudaFuncCachePreferNone;
};

cudaDeviceProp pretend_card() {
  cudaDeviceProp card{};
  std::strncpy(card.name, "warpup emulator", sizeof card.name - 1);
  card.major = 8;
  card.multiProcessorCount = the<Card>().multiprocessors;
  card.warpSize = kWarpSize;
  card.totalGlobalMem = memory_limit();
  card.totalConstMem = size_t{64} << 10;
  card.memPitch = 0x7fffffff;
  card.textureAlignment = card.surfaceAlignment = 512;
  card.texturePitchAlignment = 32;
  card.maxTexture1D = card.maxTexture2D[0] = card.maxSurface2D[0] = 131072;
  card.maxTexture2D[1] = card.maxSurface2D[1] = 65536;
  card.maxTexture1DLinear = 1 << 28;
  std::fill_n(card.maxTexture3D, 3, 16384);
  card.sharedMemPerBlock = kDefaultSharedBytes;
  card.sharedMemPerBlockOptin = kOptInSharedBytes;
  card.sharedMemPerMultiprocessor = kSharedPerMultiprocessor;
  card.maxThreadsPerBlock = card.maxThreadsDim[0] = card.maxThreadsDim[1] = kMaxThreadsPerBlock;
  card.maxThreadsDim[2] = 64;
  card.maxGridSize[0] = 0x7fffffff;
  card.maxGridSize[1] = card.maxGridSize[2] = 65535;
  card.maxThreadsPerMultiProcessor = the<Card>().threads_per_multiprocessor;
  card.maxBlocksPerMultiProcessor = the<Card>().blocks_per_multiprocessor;
  card.regsPerBlock = card.regsPerMultiprocessor = 65536;
  card.clockRate = card.memoryClockRate = 1'000'000;
  card.singleToDoublePrecisionPerfRatio = 2;
  card.memoryBusWidth = 256;
  card.l2CacheSize = 4 << 20;
  card.persistingL2CacheMaxSize = 3 << 20;
  card.accessPolicyMaxWindowSize = 128 << 20;
  card.asyncEngineCount = 2;
  card.deviceOverlap = card.concurrentKernels = card.canMapHostMemory = card.unifiedAddressing = 1;
  card.cooperativeLaunch = card.managedMemory = card.streamPrioritiesSupported = 1;
  card.concurrentManagedAccess = the<Card>().has_concurrent_managed_access ? 1 : 0;
  card.memoryPoolsSupported = card.hostRegisterSupported = 1;
  card.globalL1CacheSupported = card.localL1CacheSupported = 1;
  return card;
}

}  // namespace

int resident_blocks(int block_size, size_t shared_bytes) {
  if (block_size > static_cast<int>(kMaxThreadsPerBlock)) return 0;
  const int by_threads = the<Card>().threads_per_multiprocessor / ((block_size + 31) / 32 * 32);
  const auto by_memory =
      static_cast<int>(kSharedPerMultiprocessor / std::max<size_t>(shared_bytes, 1));
  return std::min({by_threads, by_memory, the<Card>().blocks_per_multiprocessor});
}

}  // namespace warpup_emu

using namespace warpup_emu;

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return cudaGetDevice(device); }

cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : WARPUP_API_CALL.fail(cudaErrorInvalidDevice);
}

cudaError_t cudaInitDevice(int device, unsigned, unsigned) {
  return device == 0 ? cudaSuccess : WARPUP_API_CALL.fail(cudaErrorInvalidDevice);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  const auto call = WARPUP_API_CALL;
  the<Settings>().flags = flags;
  return call.status();
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  const auto call = WARPUP_API_CALL;
  *flags = the<Settings>().flags | cudaDeviceMapHost;
  return call.status();
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  const auto call = WARPUP_API_CALL;
  the<Settings>().cache = config;
  return call.status();
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  const auto call = WARPUP_API_CALL;
  *config = the<Settings>().cache;
  return call.status();
}

cudaError_t cudaDeviceGetPCIBusId(char* id, int length, int device) {
  const auto call = WARPUP_API_CALL;
  if (device != 0) return call.fail(cudaErrorInvalidDevice);
  if (length <= 0) return call.fail(cudaErrorInvalidValue);
  std::snprintf(id, length, "%s", "0000:00:00.0");
  return call.status();
}

// No card is its own peer.
cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  const auto call = WARPUP_API_CALL;
  if (device != 0 || peer != 0) return call.fail(cudaErrorInvalidDevice);
  *can_access = 0;
  return call.status();
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (device != 0) return WARPUP_API_CALL.fail(cudaErrorInvalidDevice);
  *properties = pretend_card();
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (device != 0) return WARPUP_API_CALL.fail(cudaErrorInvalidDevice);
  const cudaDeviceProp card = pretend_card();
#define WARPUP_CASE(name, number, field) \
  case cudaDevAttr##name: *value = static_cast<int>(card.field); return cudaSuccess;
  switch (attribute) { WARPUP_DEVICE_ATTRIBUTES(WARPUP_CASE) }
#undef WARPUP_CASE
  return WARPUP_API_CALL.fail(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  const auto call = WARPUP_API_CALL;
  auto& limits = the<Settings>().limits;
  if (static_cast<size_t>(limit) >= limits.size()) return call.fail(cudaErrorInvalidValue);
  limits[limit] = value;
  return call.status();
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  const auto call = WARPUP_API_CALL;
  const auto& limits = the<Settings>().limits;
  if (static_cast<size_t>(limit) >= limits.size()) return call.fail(cudaErrorInvalidValue);
  *value = limits[limit];
  return call.status();
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = 13000;
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() {
  const auto call = WARPUP_API_CALL;
  call.log("waits until the GPU has finished");
  if (!capture_forbids_wait_for_device(call)) wait_for_device();
  return call.status();
}

cudaError_t cudaDeviceReset() {
  const auto call = WARPUP_API_CALL;
  wait_for_device();
  std::vector<Region*> buffers;
  for (const auto& [base, region] : the<Memory>().regions) {
    if (!region->is_freed && !region->is_variable && region->space != Space::host)
      buffers.push_back(region);
  }
  for (Region* buffer : buffers) {
    buffer->was_reset = true;
    release(*buffer, call.site());
  }
  the<Errors>() = {};
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  *attributes = {};
  attributes->maxThreadsPerBlock = static_cast<int>(most_threads_of(kernel));
  attributes->numRegs = static_cast<int>(std::max(32U, registers_of(kernel)));
  attributes->ptxVersion = attributes->binaryVersion = 80;
  attributes->maxDynamicSharedSizeBytes = kDefaultSharedBytes;
  attributes->preferredShmemCarveout = -1;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
  if (block_size <= 0) return WARPUP_API_CALL.fail(cudaErrorInvalidValue);
  const bool fits = static_cast<unsigned>(block_size) <= most_threads_of(kernel);
  *blocks = fits ? resident_blocks(block_size, shared_bytes) : 0;
  return cudaSuccess;
}
