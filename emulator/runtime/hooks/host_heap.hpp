// The sizes of the blocks that checked code has from malloc and new, so that a copy which would
// overrun one is stopped before it does.
#pragma once

#include <optional>

#include "emulator/runtime/report/sites.hpp"

namespace warpup_emu {

// A local array counts as a block too.
std::optional<Range> heap_block_at(uintptr_t address);
// Where the block was allocated, or 0 if the address is in none.
SiteId heap_site_at(uintptr_t address);

}  // namespace warpup_emu
