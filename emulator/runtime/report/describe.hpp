// How reports name threads, buffers and places in buffers.
#pragma once

#include <string>
#include <vector>

#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

// "thread 232 of block 3", "thread (0, 15) of block (2, 1)", or for a copy its name.
std::string describe_actor(const Stamp& stamp);

// "`d_a`, a buffer of 1000 floats". An access of `access_bytes` hints at an unknown element size.
std::string describe_region(const Region& region, size_t access_bytes = 0);

// "element 1000 of `d_a`, a buffer of 1000 floats". The offset may be outside the region.
std::string describe_place(const Region& region, long long offset, size_t access_bytes);

// Notes that say where the region was allocated, and where it was freed if it has been.
std::vector<Note> region_notes(const Region& region);

std::string describe_shape(dim3 shape);

}  // namespace warpup_emu
