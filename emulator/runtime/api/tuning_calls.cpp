// Settings of streams and memory pools. A program can set them and read them back, but they change
// only speed, which the emulator does not model.

#include <algorithm>
#include <cstring>
#include <map>

#include "emulator/runtime/api/api_call.hpp"
#include "warpup_emu/attributes.h"
#include "warpup_emu/tuning.h"

struct CUmemPoolHandle_st {
  std::array<int, 3> reuse_rules = {1, 1, 1};
  uint64_t release_threshold = 0;
};

namespace warpup_emu {
namespace {

struct Tuning {
  std::map<const Stream*, cudaAccessPolicyWindow> windows;
  CUmemPoolHandle_st default_pool;
  cudaMemPool_t current_pool = &default_pool;
};

// Where the pool keeps an attribute. That is nowhere if there is no such attribute.
Range place_of_attribute(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  if (attribute == cudaMemPoolAttrReleaseThreshold)
    return {address_of(&pool->release_threshold), sizeof(uint64_t)};
  const size_t rule = static_cast<size_t>(attribute) - 1;
  return rule < pool->reuse_rules.size() ? Range{address_of(&pool->reuse_rules[rule]), sizeof(int)}
                                         : Range{};
}

}  // namespace
}  // namespace warpup_emu

using namespace warpup_emu;

cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
  const auto call = WARPUP_API_CALL;
  Stream* stream = call.stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  switch (attribute) {
    case cudaStreamAttributeAccessPolicyWindow:
      the<Tuning>().windows[stream] = value->accessPolicyWindow;
      break;
    case cudaStreamAttributePriority:
      stream->priority = std::clamp(value->priority, kHighestPriority, 0);
      break;
    default: return call.fail(cudaErrorInvalidValue);
  }
  return call.status();
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue* value) {
  const auto call = WARPUP_API_CALL;
  const Stream* stream = call.stream(handle);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  switch (attribute) {
    case cudaStreamAttributeAccessPolicyWindow:
      value->accessPolicyWindow = the<Tuning>().windows[stream];
      break;
    case cudaStreamAttributePriority: value->priority = stream->priority; break;
    default: return call.fail(cudaErrorInvalidValue);
  }
  return call.status();
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  const auto call = WARPUP_API_CALL;
  *pool = &the<Tuning>().default_pool;
  return device == 0 ? call.status() : call.fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  const auto call = WARPUP_API_CALL;
  *pool = the<Tuning>().current_pool;
  return device == 0 ? call.status() : call.fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  const auto call = WARPUP_API_CALL;
  if (device != 0) return call.fail(cudaErrorInvalidDevice);
  the<Tuning>().current_pool = pool;
  return call.status();
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  const auto call = WARPUP_API_CALL;
  if (properties->allocType != cudaMemAllocationTypePinned) return call.fail(cudaErrorInvalidValue);
  if (properties->location.type != cudaMemLocationTypeDevice || properties->maxSize != 0)
    report_and_exit(unsupported_fault(call.site(), "memory pools on the host, or with a maxSize"));
  if (properties->location.id != 0) return call.fail(cudaErrorInvalidValue);
  *pool = new CUmemPoolHandle_st;
  return call.status();
}

// The pool is not deleted, so that a later use of it does no harm.
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  const auto call = WARPUP_API_CALL;
  auto& tuning = the<Tuning>();
  if (pool == nullptr || pool == &tuning.default_pool) return call.fail(cudaErrorInvalidValue);
  if (pool == tuning.current_pool) tuning.current_pool = &tuning.default_pool;
  return call.status();
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  const auto call = WARPUP_API_CALL;
  const Range place = place_of_attribute(pool, attribute);
  if (place.size == 0) return call.fail(cudaErrorInvalidValue);
  std::memcpy(bytes_at(place.begin), value, place.size);
  return call.status();
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  const auto call = WARPUP_API_CALL;
  const Range place = place_of_attribute(pool, attribute);
  if (place.size == 0) return call.fail(cudaErrorInvalidValue);
  std::memcpy(value, bytes_at(place.begin), place.size);
  return call.status();
}
