// Two rules about when a whole buffer can be used. Memory from cudaMallocAsync exists only between
// its allocation and its free, and an upload may arrive after cudaMemcpy has returned.
#pragma once

#include <optional>

#include "emulator/runtime/memory/memory.hpp"
#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {

// Call this before an operation first touches the region. `region.last_user` shows whether it has.
std::optional<Fault> begin_use(Region& region, const Operation& operation,
                               const FinishedWork& finished);

// Whether the allocation, and all earlier work that has used the region, come before this
// operation.
bool follows_all_users(const Region& region, const Operation& operation,
                       const FinishedWork& finished);

// Checks a free that does not wait for the GPU, so that only the work in `finished` comes before
// it.
void check_free(const Region& region, const char* call, SiteId site, const Clock& finished);

// A cudaMemcpy from pageable memory returns while `rows` rows may still be on their way.
void note_late_upload(Region& region, Range first_row, size_t pitch, size_t rows,
                      const Operation& upload);

}  // namespace warpup_emu
