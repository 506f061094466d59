// Copies and fills: checked when they are asked for, carried out when their turn comes.
#pragma once

#include "emulator/runtime/api/api_call.hpp"
#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

// One end of a copy: `height` rows of `width` bytes, `pitch` bytes apart.
struct CopyEnd {
  const void* pointer;
  size_t pitch;
  bool is_symbol = false;
};

struct Copy {
  CopyEnd to, from;
  size_t width, height;
  cudaMemcpyKind kind;
  cudaStream_t stream;
  bool is_async;
};

cudaError_t start_copy(const ApiCall& call, const Copy& copy);

// Uses all of `fill` but its `from` and `kind`.
cudaError_t start_fill(const ApiCall& call, const Copy& fill, int value);

// At the end of a buffer's life: reports a copy to the host that counted elements, not bytes.
void check_downloads(const Region& region);

}  // namespace warpup_emu
