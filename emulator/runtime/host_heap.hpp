// The sizes of the blocks that checked code has from malloc and new, so that a copy which would
// overrun one is stopped before it does.
#pragma once

#include <optional>

#include "context.hpp"

namespace warpup_emu {

std::optional<Range> heap_block_at(uintptr_t address);

}  // namespace warpup_emu
