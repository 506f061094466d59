// When a whole buffer can be used. Memory from cudaMallocAsync exists only between its allocation
// and its free.
#pragma once

#include <optional>

#include "emulator/runtime/memory/memory.hpp"
#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {

// Call this before an operation first touches the region. `region.last_user` shows whether it has.
std::optional<Fault> begin_use(Region& region, const Operation& operation,
                               const FinishedWork& finished);

// Whether all earlier work that has used the region is in `finished`.
bool follows_all_users(const Region& region, const FinishedWork& finished);

// Checks a free that does not wait for the GPU, so that only the work in `finished` comes before
// it.
void check_free(const Region& region, const char* call, SiteId site, const Clock& finished);

}  // namespace warpup_emu
