// Texture and surface objects. emulator/runtime/libraries/textures does the work.
#pragma once

#include "arrays.h"

using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;

enum cudaResourceType {
  cudaResourceTypeArray = 0,
  cudaResourceTypeLinear = 2,
  cudaResourceTypePitch2D = 3
};
enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
  unsigned flags;
};

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  // The rest matters only to mipmaps and cubemaps.
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
};

// The emulator has no views of a resource, so the last argument must be null.
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings, const void* view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* settings, cudaTextureObject_t texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);

namespace warpup_emu {

enum class Lookup { fetch, line, plane, volume, line_in_layer, plane_in_layer, cubemap };

// The type that a lookup returns, as one number, which is cheap to pass.
template <class T>
constexpr int kTexelType = sizeof(T) << 8 | format_of<T>().x << 2 | format_of<T>().f;

// `index` is a layer, or the element that tex1Dfetch asks for.
void read_texture(void* result, int type, cudaTextureObject_t texture, Lookup lookup, float x,
                  float y, float z, int index);
void use_surface(void* value, size_t bytes, bool writes, cudaSurfaceObject_t surface, int x, int y,
                 int z, cudaSurfaceBoundaryMode mode);

}  // namespace warpup_emu

#ifdef __CUDACC__
#define WARPUP_LIST(...) __VA_ARGS__

// Each function can return its result, or put it where its first argument points.
#define WARPUP_TEXTURE(name, lookup, parameters, names, ...)                               \
  template <class T>                                                                       \
  T name(cudaTextureObject_t texture, WARPUP_LIST parameters) {                            \
    static_assert(::warpup_emu::format_of<T>().x != 0,                                     \
                  "a texture holds 1, 2 or 4 numbers of at most 32 bits in each element"); \
    T result;                                                                              \
    ::warpup_emu::read_texture(&result, ::warpup_emu::kTexelType<T>, texture,              \
                               ::warpup_emu::Lookup::lookup, __VA_ARGS__);                 \
    return result;                                                                         \
  }                                                                                        \
  template <class T>                                                                       \
  void name(T* result, cudaTextureObject_t texture, WARPUP_LIST parameters) {              \
    *result = name<T>(texture, WARPUP_LIST names);                                         \
  }
WARPUP_TEXTURE(tex1Dfetch, fetch, (int index), (index), 0, 0, 0, index)
WARPUP_TEXTURE(tex1D, line, (float x), (x), x, 0, 0, 0)
WARPUP_TEXTURE(tex2D, plane, (float x, float y), (x, y), x, y, 0, 0)
WARPUP_TEXTURE(tex3D, volume, (float x, float y, float z), (x, y, z), x, y, z, 0)
WARPUP_TEXTURE(tex1DLayered, line_in_layer, (float x, int layer), (x, layer), x, 0, 0, layer)
WARPUP_TEXTURE(tex2DLayered, plane_in_layer, (float x, float y, int layer), (x, y, layer), x, y, 0,
               layer)
WARPUP_TEXTURE(texCubemap, cubemap, (float x, float y, float z), (x, y, z), x, y, z, 0)
#undef WARPUP_TEXTURE

// For a surface, x is in bytes.
#define WARPUP_SURFACE(name, parameters, ...)                                           \
  template <class T>                                                                    \
  void name##write(T value, cudaSurfaceObject_t surface, WARPUP_LIST parameters,        \
                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {               \
    ::warpup_emu::use_surface(&value, sizeof value, true, surface, __VA_ARGS__, mode);  \
  }                                                                                     \
  template <class T>                                                                    \
  T name##read(cudaSurfaceObject_t surface, WARPUP_LIST parameters,                     \
               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                   \
    T value;                                                                            \
    ::warpup_emu::use_surface(&value, sizeof value, false, surface, __VA_ARGS__, mode); \
    return value;                                                                       \
  }                                                                                     \
  template <class T>                                                                    \
  void name##read(T* result, cudaSurfaceObject_t surface, WARPUP_LIST parameters,       \
                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
    T value;                                                                            \
    ::warpup_emu::use_surface(&value, sizeof value, false, surface, __VA_ARGS__, mode); \
    *result = value;                                                                    \
  }
WARPUP_SURFACE(surf1D, (int x), x, 0, 0)
WARPUP_SURFACE(surf2D, (int x, int y), x, y, 0)
WARPUP_SURFACE(surf3D, (int x, int y, int z), x, y, z)
WARPUP_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
#undef WARPUP_SURFACE
#undef WARPUP_LIST
#endif
