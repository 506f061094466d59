// The calls that create and destroy texture and surface objects.

#include <deque>

#include "emulator/runtime/libraries/textures/texture.hpp"
#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu::textures {
namespace {

struct Textures {
  std::deque<Texture> all;  // a handle is a place in this, from 1
};

bool reject(const ApiCall& call, cudaError_t error, const char* kind, const std::string& what,
            const char* help, const std::vector<Note>& notes = {}) {
  call.refuse(call.fail(error, kind, call.name() + what, help, notes));
  return false;
}

// A GPU accepts a texture that is larger than its buffer, so only a read beyond it is a fault.
bool check_buffer(const ApiCall& call, const Texture& texture) {
  constexpr size_t kPitchAlignment = 32, kAlignment = 512;
  const uintptr_t address = address_of(texture.array.data);
  const size_t row_bytes = texture.array.pitched().pitch;
  const Region* region = region_near(address);
  if (region == nullptr || region->space == Space::host) {
    return reject(call, cudaErrorInvalidValue, "host-pointer-on-device",
                  " is given memory that is not the GPU's",
                  "set devPtr to a buffer from cudaMalloc or cudaMallocPitch");
  }
  if (region->is_freed) {
    return reject(call, cudaErrorInvalidValue, "use-after-free",
                  cat(" is given ", describe_region(*region), ", which was freed"),
                  "free a buffer only after its last use", region_notes(*region));
  }
  if (texture.resource.resType == cudaResourceTypePitch2D &&
      (texture.pitch % kPitchAlignment != 0 || texture.pitch < row_bytes)) {
    return reject(
        call, cudaErrorInvalidValue, "bad-argument",
        cat(" is given a pitch of ", texture.pitch, " for rows of ", counted(row_bytes, "byte")),
        "the pitch must hold a row and be a multiple of 32 bytes, as one from cudaMallocPitch is; "
        "the width counts elements");
  }
  if ((address - region->base()) % kAlignment != 0) {
    return reject(
        call, cudaErrorInvalidValue, "misaligned",
        cat(" is given byte ", address - region->base(), " of ", describe_region(*region)),
        "a texture must start at a multiple of 512 bytes; make it of the whole buffer, and add the "
        "offset in the kernel");
  }
  return true;
}

// Fills in where the texture's elements are.
bool find_elements(const ApiCall& call, Texture& texture) {
  const auto& given = texture.resource.res;
  cudaArray& array = texture.array;
  switch (texture.resource.resType) {
    case cudaResourceTypeArray:
      if (!check_array(call, given.array.array)) return false;
      array = *given.array.array;
      texture.pitch = array.pitched().pitch;
      return true;
    case cudaResourceTypeLinear:
      if (!check_format(call, given.linear.desc)) return false;
      array = {given.linear.devPtr, given.linear.desc, {}, 0};
      array.extent.width = given.linear.sizeInBytes / array.element_bytes();
      return check_buffer(call, texture);
    case cudaResourceTypePitch2D:
      array = {given.pitch2D.devPtr,
               given.pitch2D.desc,
               {given.pitch2D.width, given.pitch2D.height, 0},
               0};
      texture.pitch = given.pitch2D.pitchInBytes;
      return check_format(call, array.format) && check_buffer(call, texture);
  }
  return reject(call, cudaErrorInvalidValue, "bad-argument", "'s resType is not a kind of resource",
                "clear the cudaResourceDesc with = {}, and then set resType");
}

bool check_settings(const ApiCall& call, const Texture& texture) {
  const cudaTextureDesc& settings = texture.settings;
  const cudaChannelFormatDesc& format = texture.array.format;
  if (static_cast<unsigned>(settings.filterMode) > cudaFilterModeLinear ||
      static_cast<unsigned>(settings.readMode) > cudaReadModeNormalizedFloat ||
      static_cast<unsigned>(settings.sRGB) > 1) {
    return reject(call, cudaErrorInvalidValue, "uninitialized",
                  " is given settings that hold garbage",
                  "clear the cudaTextureDesc with = {} before you set its fields");
  }
  const bool is_float = format.f == cudaChannelFormatKindFloat,
             is_scaled = settings.readMode == cudaReadModeNormalizedFloat;
  if (settings.sRGB != 0 && is_scaled)
    report_and_exit(unsupported_fault(call.site(), "sRGB textures"));
  if (is_scaled && (is_float || format.x == 32)) {
    return reject(call, cudaErrorInvalidNormSetting, "bad-argument",
                  " is asked to normalize floats, or numbers of 32 bits",
                  "cudaReadModeNormalizedFloat is for whole numbers of 8 or 16 bits; use "
                  "cudaReadModeElementType");
  }
  if (settings.filterMode == cudaFilterModeLinear && !is_float && !is_scaled) {
    return reject(call, cudaErrorInvalidFilterSetting, "bad-argument",
                  " is asked to interpolate between whole numbers",
                  "cudaFilterModeLinear gives floats; store floats, read with "
                  "cudaReadModeNormalizedFloat, or use cudaFilterModePoint");
  }
  return true;
}

cudaError_t create(const ApiCall& call, unsigned long long* handle, Texture texture) {
  if (call.device_has_failed() || !find_elements(call, texture) || !check_settings(call, texture))
    return call.status();
  texture.created_at = call.site();
  the<Textures>().all.push_back(texture);
  *handle = the<Textures>().all.size();
  return call.status();
}

Texture* live_texture(const ApiCall& call, unsigned long long handle) {
  Texture* texture = texture_of(handle);
  if (texture != nullptr && texture->destroyed_at == 0) return texture;
  reject(call, cudaErrorInvalidValue, "use-after-free",
         " is given an object that was destroyed or never created",
         "create the object before its first use, and destroy it once, after its last");
  return nullptr;
}

cudaError_t destroy(const ApiCall& call, unsigned long long handle) {
  if (handle == 0) return call.status();
  run_queued_work();  // which was launched while the object was still there
  if (Texture* texture = live_texture(call, handle)) texture->destroyed_at = call.site();
  return call.status();
}

}  // namespace

Texture* texture_of(unsigned long long handle) {
  auto& all = the<Textures>().all;
  return handle - 1 < all.size() ? &all[handle - 1] : nullptr;
}

}  // namespace warpup_emu::textures

using namespace warpup_emu;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings, const void* view) {
  const auto call = WARPUP_API_CALL;
  if (view != nullptr)
    report_and_exit(unsupported_fault(call.site(), "views of a texture's resource"));
  return textures::create(call, texture, {*resource, *settings, {}, 0});
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  const auto call = WARPUP_API_CALL;
  if (resource->resType != cudaResourceTypeArray) {
    return call.fail(cudaErrorInvalidValue, "bad-argument",
                     "a surface can be made only of a CUDA array",
                     "allocate one with cudaMallocArray and the flag cudaArraySurfaceLoadStore");
  }
  return textures::create(call, surface, {*resource, {}, {}, 0, true});
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return textures::destroy(WARPUP_API_CALL, texture);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return textures::destroy(WARPUP_API_CALL, surface);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t handle) {
  const auto call = WARPUP_API_CALL;
  if (const auto* texture = textures::live_texture(call, handle)) *resource = texture->resource;
  return call.status();
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* settings, cudaTextureObject_t handle) {
  const auto call = WARPUP_API_CALL;
  if (const auto* texture = textures::live_texture(call, handle)) *settings = texture->settings;
  return call.status();
}
