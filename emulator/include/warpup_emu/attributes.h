// The attributes of streams and launches, and the launches that take them.
#pragma once

#include "abi.h"

enum cudaAccessProperty {
  cudaAccessPropertyNormal,
  cudaAccessPropertyStreaming,
  cudaAccessPropertyPersisting
};

struct cudaAccessPolicyWindow {
  void* base_ptr;
  size_t num_bytes;
  float hitRatio;
  cudaAccessProperty hitProp, missProp;
};

// Apart from a cooperative launch, these change only speed.
enum cudaLaunchAttributeID {
  cudaLaunchAttributeIgnore = 0,
  cudaLaunchAttributeAccessPolicyWindow = 1,
  cudaLaunchAttributeCooperative = 2,
  cudaLaunchAttributePriority = 8,
};

union cudaLaunchAttributeValue {
  cudaAccessPolicyWindow accessPolicyWindow;
  int cooperative, priority;
  // The emulator lacks the attributes that these belong to.
  uint3 clusterDim;
  int programmaticStreamSerializationAllowed;
};

using cudaStreamAttrID = cudaLaunchAttributeID;
using cudaStreamAttrValue = cudaLaunchAttributeValue;
constexpr cudaStreamAttrID cudaStreamAttributeAccessPolicyWindow =
    cudaLaunchAttributeAccessPolicyWindow;
constexpr cudaStreamAttrID cudaStreamAttributePriority = cudaLaunchAttributePriority;

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value);

struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  cudaLaunchAttributeValue val;
};

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};

inline cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel,
                                       void** arguments) {
  bool is_cooperative = false;
  for (unsigned i = 0; i < launch->numAttrs; ++i) {
    if (launch->attrs[i].id == cudaLaunchAttributeCooperative)
      is_cooperative = launch->attrs[i].val.cooperative != 0;
  }
  return ::warpup_emu::launch_untyped(kernel, launch->gridDim, launch->blockDim, arguments,
                                      launch->dynamicSmemBytes, launch->stream, is_cooperative);
}

// The lambda converts each argument to the type of its parameter.
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* launch, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  return [&](Parameters... values) {
    void* pointers[] = {(void*)&values..., nullptr};
    return cudaLaunchKernelExC(launch, (const void*)kernel, pointers);
  }(static_cast<Arguments&&>(arguments)...);
}
