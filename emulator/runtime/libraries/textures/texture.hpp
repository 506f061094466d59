// A texture or a surface: a buffer, and the rules for reading it.
#pragma once

#include <array>

#include "emulator/runtime/api/arrays.hpp"
#include "warpup_emu/textures.h"

namespace warpup_emu::textures {

struct Texture {
  cudaResourceDesc resource;
  cudaTextureDesc settings;
  cudaArray array;  // other memory is described as if it were an array too
  size_t pitch;
  bool is_surface = false;
  SiteId created_at = 0, destroyed_at = 0;

  std::array<int64_t, 3> sizes() const {
    return {static_cast<int64_t>(array.extent.width), static_cast<int64_t>(array.rows()),
            static_cast<int64_t>(array.slices())};
  }
  std::byte* row(int64_t y, int64_t z) const {
    return static_cast<std::byte*>(array.data) + (z * array.rows() + y) * pitch;
  }
};

// Null for a handle that never was one. Only the host changes the textures, and never while a
// kernel runs, so kernels need no lock for this.
Texture* texture_of(unsigned long long handle);

}  // namespace warpup_emu::textures
