// What the rewriter saw in the source text of the next allocation, copy or fill, such as the
// pointer's name. The reports use it.
#pragma once

#include <optional>

#include "emulator/runtime/api/api_call.hpp"
#include "emulator/runtime/memory/memory.hpp"
#include "warpup_emu/hints.h"

namespace warpup_emu {

struct SourceHints {
  const char* name = "";  // of an allocation's pointer
  ElementType type{};
  bool lacks_address = false;  // the call has `(void**)pointer` for `(void**)&pointer`
  size_t to_extent = SIZE_MAX, from_extent = SIZE_MAX;
  bool count_uses_sizeof = true;
  HandleSize handle{};

  // Whether a size of `bytes` falls short because it was computed from the size of a pointer.
  bool comes_from_sizeof_pointer(size_t bytes) const;
};

SourceHints take_hints();

// "`sizeof(d)` is the size of the pointer, 8 bytes, and not of the data"
std::string describe_handle(const HandleSize& handle);

}  // namespace warpup_emu
