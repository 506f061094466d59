// A copy or a fill is checked when the program calls it, and carried out when its stream reaches
// it.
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

cudaError_t copy_volume(const ApiCall& call, const cudaMemcpy3DParms* given, cudaStream_t stream,
                        bool is_async);

// A fill has no source, so this ignores `fill.from.pointer` and `fill.kind`.
cudaError_t start_fill(const ApiCall& call, const Copy& fill, int value);

// Call this at the end of a buffer's life. It reports a copy to the host whose size was given in
// elements instead of bytes.
void report_short_download(const Region& region);

}  // namespace warpup_emu
