// Checks a whole range of a buffer at once, for queued work that is not a kernel: a copy, a fill,
// or a call of a library.
#pragma once

#include "emulator/runtime/memory/memory.hpp"
#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {

// Reports earlier work that may still be using these bytes, and leaves a record if later work could
// clash with this. If the buffer has been freed, that is reported, and the result is false.
bool use_bytes(Region& region, size_t offset, size_t bytes, Access access,
               const Operation& operation, const FinishedWork& finished);

}  // namespace warpup_emu
