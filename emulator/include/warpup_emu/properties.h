// What a program can ask about the card.
#pragma once

#include "types.h"

struct CUuuid_st {
  char bytes[16];
};
using cudaUUID_t = CUuuid_st;

struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, multiProcessorCount, warpSize;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int regsPerBlock, regsPerMultiprocessor;
  int memoryBusWidth, l2CacheSize;
  int asyncEngineCount, concurrentKernels;
  int integrated, canMapHostMemory, ECCEnabled, tccDriver, isMultiGpuBoard;
  int pciBusID, pciDeviceID, pciDomainID;
  int unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
  int cooperativeLaunch, streamPrioritiesSupported, memoryPoolsSupported, hostRegisterSupported;
  int globalL1CacheSupported, localL1CacheSupported;
  size_t reservedSharedMemPerBlock;

  // Apart from the main limits of textures and of the L2 cache, these are all zero.
  int maxTexture1D, maxTexture1DMipmap, maxTexture1DLayered[2];
  int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2],
      maxTexture2DLayered[3];
  int maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap, maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3],
      maxSurface3D[3];
  int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
  size_t surfaceAlignment, texturePitchAlignment;
  int sparseCudaArraySupported, deferredMappingCudaArraySupported;
  int computePreemptionSupported, clusterLaunch, unifiedFunctionPointers, mpsEnabled;
  int persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int directManagedMemAccessFromHost, hostNativeAtomicSupported,
      pageableMemoryAccessUsesHostPageTables;
  int canUseHostPointerForRegisteredMem, hostRegisterReadOnlySupported;
  int ipcEventSupported, timelineSemaphoreInteropSupported, multiGpuBoardGroupID;
  int gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering;
  unsigned gpuDirectRDMAFlushWritesOptions, memoryPoolSupportedHandleTypes;
  int deviceNumaConfig, deviceNumaId, hostNumaId, hostNumaMultinodeIpcSupported;
  char luid[8];
  unsigned luidDeviceNodeMask, gpuPciDeviceID, gpuPciSubsystemID;

#define WARPUP_FIELD(name, attribute)                                     \
  WARPUP_REMOVED("cudaDeviceProp's " #name,                               \
                 "ask cudaDeviceGetAttribute for cudaDevAttr" #attribute) \
  int name;  // NOLINT(bugprone-macro-parentheses): this is a declaration
  WARPUP_FIELD(clockRate, ClockRate)
  WARPUP_FIELD(memoryClockRate, MemoryClockRate)
  WARPUP_FIELD(deviceOverlap, GpuOverlap)
  WARPUP_FIELD(kernelExecTimeoutEnabled, KernelExecTimeout)
  WARPUP_FIELD(computeMode, ComputeMode)
  WARPUP_FIELD(maxTexture1DLinear, MaxTexture1DLinearWidth)
  WARPUP_FIELD(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio)
#undef WARPUP_FIELD
  WARPUP_REMOVED("cudaDeviceProp's cooperativeMultiDeviceLaunch",
                 "leave it out, as such launches are gone too")
  int cooperativeMultiDeviceLaunch;
};

// Each attribute, with its number and the field of cudaDeviceProp that answers it.
#define WARPUP_DEVICE_ATTRIBUTES(X)                                                      \
  X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                           \
  X(MaxBlockDimX, 2, maxThreadsDim[0])                                                   \
  X(MaxBlockDimY, 3, maxThreadsDim[1])                                                   \
  X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                   \
  X(MaxGridDimX, 5, maxGridSize[0])                                                      \
  X(MaxGridDimY, 6, maxGridSize[1])                                                      \
  X(MaxGridDimZ, 7, maxGridSize[2])                                                      \
  X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                       \
  X(TotalConstantMemory, 9, totalConstMem)                                               \
  X(WarpSize, 10, warpSize)                                                              \
  X(MaxPitch, 11, memPitch)                                                              \
  X(MaxRegistersPerBlock, 12, regsPerBlock)                                              \
  X(ClockRate, 13, clockRate)                                                            \
  X(TextureAlignment, 14, textureAlignment)                                              \
  X(GpuOverlap, 15, deviceOverlap)                                                       \
  X(MultiProcessorCount, 16, multiProcessorCount)                                        \
  X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                                     \
  X(Integrated, 18, integrated)                                                          \
  X(CanMapHostMemory, 19, canMapHostMemory)                                              \
  X(ComputeMode, 20, computeMode)                                                        \
  X(MaxTexture1DWidth, 21, maxTexture1D)                                                 \
  X(MaxTexture2DWidth, 22, maxTexture2D[0])                                              \
  X(MaxTexture2DHeight, 23, maxTexture2D[1])                                             \
  X(MaxTexture3DWidth, 24, maxTexture3D[0])                                              \
  X(MaxTexture3DHeight, 25, maxTexture3D[1])                                             \
  X(MaxTexture3DDepth, 26, maxTexture3D[2])                                              \
  X(SurfaceAlignment, 30, surfaceAlignment)                                              \
  X(ConcurrentKernels, 31, concurrentKernels)                                            \
  X(EccEnabled, 32, ECCEnabled)                                                          \
  X(PciBusId, 33, pciBusID)                                                              \
  X(PciDeviceId, 34, pciDeviceID)                                                        \
  X(TccDriver, 35, tccDriver)                                                            \
  X(MemoryClockRate, 36, memoryClockRate)                                                \
  X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                            \
  X(L2CacheSize, 38, l2CacheSize)                                                        \
  X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                        \
  X(AsyncEngineCount, 40, asyncEngineCount)                                              \
  X(UnifiedAddressing, 41, unifiedAddressing)                                            \
  X(PciDomainId, 50, pciDomainID)                                                        \
  X(TexturePitchAlignment, 51, texturePitchAlignment)                                    \
  X(MaxTexture1DLinearWidth, 69, maxTexture1DLinear)                                     \
  X(ComputeCapabilityMajor, 75, major)                                                   \
  X(ComputeCapabilityMinor, 76, minor)                                                   \
  X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                            \
  X(GlobalL1CacheSupported, 79, globalL1CacheSupported)                                  \
  X(LocalL1CacheSupported, 80, localL1CacheSupported)                                    \
  X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                    \
  X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                            \
  X(ManagedMemory, 83, managedMemory)                                                    \
  X(IsMultiGpuBoard, 84, isMultiGpuBoard)                                                \
  X(MultiGpuBoardGroupID, 85, multiGpuBoardGroupID)                                      \
  X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported)                            \
  X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio)              \
  X(PageableMemoryAccess, 88, pageableMemoryAccess)                                      \
  X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                \
  X(ComputePreemptionSupported, 90, computePreemptionSupported)                          \
  X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem)            \
  X(CooperativeLaunch, 95, cooperativeLaunch)                                            \
  X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                            \
  X(HostRegisterSupported, 99, hostRegisterSupported)                                    \
  X(PageableMemoryAccessUsesHostPageTables, 100, pageableMemoryAccessUsesHostPageTables) \
  X(DirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost)                 \
  X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)                         \
  X(MaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize)                             \
  X(MaxAccessPolicyWindowSize, 109, accessPolicyMaxWindowSize)                           \
  X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)                        \
  X(HostRegisterReadOnlySupported, 113, hostRegisterReadOnlySupported)                   \
  X(MemoryPoolsSupported, 115, memoryPoolsSupported)                                     \
  X(GPUDirectRDMASupported, 116, gpuDirectRDMASupported)                                 \
  X(ClusterLaunch, 120, clusterLaunch)                                                   \
  X(IpcEventSupport, 125, ipcEventSupported)

#define WARPUP_ENUMERATOR(name, number, field) cudaDevAttr##name = (number),
enum cudaDeviceAttr { WARPUP_DEVICE_ATTRIBUTES(WARPUP_ENUMERATOR) };
#undef WARPUP_ENUMERATOR

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
