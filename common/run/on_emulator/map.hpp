// Draws which block and thread touched which element, from the emulator's trace of a run.
#pragma once

#include <cstdint>
#include <vector>

#include "warpup_emu/inspect.hpp"

namespace warpup {

void print_map(const warpup_emu::Trace& trace,
               const std::vector<warpup_emu::LaunchCounts>& launches, uint64_t n);

}  // namespace warpup
