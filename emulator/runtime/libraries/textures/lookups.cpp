// How a kernel reads a texture, and reads or writes a surface.

#include <cmath>
#include <cstring>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/libraries/float16.hpp"
#include "emulator/runtime/libraries/operands.hpp"
#include "emulator/runtime/libraries/textures/texture.hpp"

namespace warpup_emu::textures {
namespace {

// A GPU widens each channel to 32 bits, which hold a whole number or a float.
using Texel = std::array<uint32_t, 4>;
using Place = std::array<int64_t, 3>;
constexpr int64_t kOutside = -1;

[[noreturn]] void fail(const char* kind, uintptr_t caller, const std::string& what,
                       const char* help, const Texture* texture,
                       cudaError_t error = cudaErrorIllegalAddress) {
  Fault fault{kind, site_at(caller).id, current_actor() + what, help};
  if (texture != nullptr && texture->destroyed_at != 0)
    fault.notes.push_back({texture->destroyed_at, "the object was destroyed here"});
  if (texture != nullptr)
    fault.notes.push_back({texture->created_at, "the object was created here"});
  fail_launch(error, fault);
}

const Texture& usable(unsigned long long handle, bool is_surface, uintptr_t caller) {
  current_thread(caller);
  const Texture* texture = texture_of(handle);
  if (texture != nullptr && texture->destroyed_at == 0 && texture->is_surface == is_surface)
    return *texture;
  fail("use-after-free", caller,
       cat(" uses a ", is_surface ? "surface" : "texture",
           " object that was destroyed or never created"),
       "create the object before the launch, check that this succeeded, and destroy it after its "
       "last use",
       texture);
}

bool gives_floats(const Texture& texture) {
  return texture.array.format.f == cudaChannelFormatKindFloat ||
         texture.settings.readMode == cudaReadModeNormalizedFloat;
}

uint32_t widened(const Texture& texture, uint32_t bits) {
  const cudaChannelFormatDesc& format = texture.array.format;
  if (format.x == 32) return bits;
  if (format.f == cudaChannelFormatKindFloat) return same_bits<uint32_t>(float_of_half(bits));
  const int32_t sign = format.f == cudaChannelFormatKindSigned ? 1 << (format.x - 1) : 0;
  const int32_t number = (static_cast<int32_t>(bits) ^ sign) - sign;
  if (!gives_floats(texture)) return number;
  const int32_t largest = (sign != 0 ? sign : 1 << format.x) - 1;
  return same_bits<uint32_t>(std::max(static_cast<float>(number) / largest, -1.0F));
}

Texel texel_at(const Texture& texture, const Place& place, uintptr_t caller) {
  const size_t bytes = texture.array.element_bytes(), each = texture.array.format.x / 8;
  Texel texel{};
  if (std::find(place.begin(), place.end(), kOutside) != place.end()) {
    std::memcpy(texel.data(), texture.settings.borderColor, bytes / each * sizeof(float));
    return texel;
  }
  const std::byte* element = texture.row(place[1], place[2]) + place[0] * bytes;
  announce_access(element, bytes, Access::read, caller);
  for (size_t channel = 0; channel * each < bytes; ++channel) {
    std::memcpy(&texel[channel], element + channel * each, each);
    texel[channel] = widened(texture, texel[channel]);
  }
  return texel;
}

// Applies the address mode. Wrapping and mirroring work only with normalized coordinates.
int64_t addressed(const Texture& texture, int axis, int64_t index) {
  const int64_t size = texture.sizes()[axis];
  if (index >= 0 && index < size) return index;
  const cudaTextureAddressMode mode = texture.settings.addressMode[axis];
  if (mode == cudaAddressModeBorder) return kOutside;
  if (mode == cudaAddressModeClamp || texture.settings.normalizedCoords == 0)
    return std::clamp<int64_t>(index, 0, size - 1);
  const int64_t in_period = (index % (2 * size) + 2 * size) % (2 * size);
  return mode == cudaAddressModeMirror && in_period >= size ? 2 * size - 1 - in_period
                                                            : in_period % size;
}

// Element i covers the coordinates from i to i + 1. To interpolate, a GPU weighs the two nearest
// elements along each axis, in steps of 1/256.
Texel sample(const Texture& texture, int axes, std::array<float, 3> point, int64_t layer,
             uintptr_t caller) {
  constexpr double kFarAway = 1e15;
  const bool interpolates = texture.settings.filterMode == cudaFilterModeLinear;
  Place first = {0, 0, layer};
  std::array<double, 3> fraction{};
  for (int axis = 0; axis < axes; ++axis) {
    double at = std::isnan(point[axis]) ? 0 : std::clamp<double>(point[axis], -kFarAway, kFarAway);
    if (texture.settings.normalizedCoords != 0)
      at = std::clamp(at * texture.sizes()[axis], -kFarAway, kFarAway);
    if (interpolates) at = std::floor((at - 0.5) * 256 + 0.5) / 256;
    first[axis] = static_cast<int64_t>(std::floor(at));
    if (interpolates) fraction[axis] = at - std::floor(at);
  }
  std::array<double, 4> sums{};
  for (int corner = 0; corner < 1 << axes; ++corner) {
    Place place = first;
    double weight = 1;
    for (int axis = 0; axis < axes; ++axis) {
      const int step = corner >> axis & 1;
      place[axis] = addressed(texture, axis, first[axis] + step);
      weight *= step != 0 ? fraction[axis] : 1 - fraction[axis];
    }
    if (weight == 0) continue;
    const Texel texel = texel_at(texture, place, caller);
    if (weight == 1) return texel;
    for (int channel = 0; channel < 4; ++channel)
      sums[channel] += weight * same_bits<float>(texel[channel]);
  }
  Texel result;
  for (int channel = 0; channel < 4; ++channel)
    result[channel] = same_bits<uint32_t>(static_cast<float>(sums[channel]));
  return result;
}

// The longest part of the direction chooses one of the six faces, and the others a point on it.
Texel sample_cube(Texture texture, float x, float y, float z, uintptr_t caller) {
  const float longest = std::max({std::abs(x), std::abs(y), std::abs(z)});
  const int axis = std::abs(z) == longest ? 2 : std::abs(y) == longest ? 1 : 0;
  const int face = 2 * axis + (std::array{x, y, z}[axis] < 0 ? 1 : 0);
  const float across[] = {-z, z, x, x, x, -x}, down[] = {-y, -y, z, -z, -y, -y};
  texture.settings.normalizedCoords = 1;
  std::fill_n(texture.settings.addressMode, 2, cudaAddressModeClamp);
  return sample(texture, 2, {(across[face] / longest + 1) / 2, (down[face] / longest + 1) / 2, 0},
                face, caller);
}

Texel look_up(const Texture& texture, Lookup lookup, float x, float y, float z, int index,
              uintptr_t caller) {
  if ((lookup == Lookup::fetch) != (texture.resource.resType == cudaResourceTypeLinear)) {
    fail("bad-argument", caller,
         lookup == Lookup::fetch ? " calls tex1Dfetch on a texture that is not of linear memory"
                                 : " gives coordinates to a texture of linear memory",
         "read cudaResourceTypeLinear with tex1Dfetch, and CUDA arrays and pitched memory with "
         "tex1D, tex2D or tex3D",
         &texture);
  }
  const int64_t layer = std::min<int64_t>(static_cast<unsigned>(index), texture.sizes()[2] - 1);
  switch (lookup) {
    case Lookup::fetch:
      return index >= 0 && index < texture.sizes()[0] ? texel_at(texture, {index, 0, 0}, caller)
                                                      : Texel{};
    case Lookup::line:
    case Lookup::line_in_layer: return sample(texture, 1, {x, 0, 0}, layer, caller);
    case Lookup::volume: return sample(texture, 3, {x, y, z}, 0, caller);
    case Lookup::cubemap: return sample_cube(texture, x, y, z, caller);
    default: return sample(texture, 2, {x, y, 0}, layer, caller);
  }
}

}  // namespace
}  // namespace warpup_emu::textures

namespace warpup_emu {

void read_texture(void* result, int type, cudaTextureObject_t handle, Lookup lookup, float x,
                  float y, float z, int index) {
  const textures::Texture& texture = textures::usable(handle, false, WARPUP_CALLER);
  const int bytes = type >> 8, each = (type >> 2 & 63) / 8;
  const bool wants_floats = (type & 3) == cudaChannelFormatKindFloat;
  // Between types of 32 bits, a program may mean to take the bits as they are.
  if (wants_floats != textures::gives_floats(texture) &&
      (texture.array.format.x < 32 || each < 4)) {
    textures::fail("bad-argument", WARPUP_CALLER,
                   wants_floats ? " reads floats from a texture that gives whole numbers"
                                : " reads whole numbers from a texture that gives floats",
                   "nothing converts them: read the type that the texture holds, or read floats "
                   "from 0 to 1 with cudaReadModeNormalizedFloat",
                   &texture);
  }
  const textures::Texel texel = textures::look_up(texture, lookup, x, y, z, index, WARPUP_CALLER);
  for (int channel = 0; channel * each < bytes; ++channel)
    std::memcpy(static_cast<char*>(result) + channel * each, &texel[channel], each);
}

void use_surface(void* value, size_t bytes, bool writes, cudaSurfaceObject_t handle, int x, int y,
                 int z, cudaSurfaceBoundaryMode mode) {
  const textures::Texture& surface = textures::usable(handle, true, WARPUP_CALLER);
  const auto size = static_cast<int64_t>(bytes);
  const char* help =
      "a surface's x counts bytes, so multiply the column by sizeof(element); guard the access, or "
      "pass cudaBoundaryModeZero";
  if (x % size != 0) {
    textures::fail("misaligned", WARPUP_CALLER,
                   cat(" uses ", counted(bytes, "byte"), " of a surface at x = ", x), help,
                   &surface, cudaErrorMisalignedAddress);
  }
  const textures::Place given = {x / size, y, z};
  textures::Place sizes = surface.sizes(), place{};
  sizes[0] = static_cast<int64_t>(surface.pitch) / size;
  for (int axis = 0; axis < 3; ++axis)
    place[axis] = std::max<int64_t>(std::min(given[axis], sizes[axis] - 1), 0);
  if (place != given && mode == cudaBoundaryModeTrap) {
    textures::fail("out-of-bounds", WARPUP_CALLER,
                   cat(writes ? " writes" : " reads", " (", x, ", ", y, ", ", z,
                       ") of a surface of ", surface.pitch, " bytes x ", sizes[1], " x ", sizes[2]),
                   help, &surface);
  }
  if (place != given && mode == cudaBoundaryModeZero) {
    if (!writes) std::memset(value, 0, bytes);
    return;
  }
  std::byte* element = surface.row(place[1], place[2]) + place[0] * size;
  if (writes) announce_access(value, bytes, Access::read, WARPUP_CALLER);
  announce_access(element, bytes, writes ? Access::write : Access::read, WARPUP_CALLER + 1);
  writes ? std::memcpy(element, value, bytes) : std::memcpy(value, element, bytes);
}

}  // namespace warpup_emu
