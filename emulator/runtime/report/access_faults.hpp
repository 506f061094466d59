// The messages for races, for reads of unset buffers, and for missing synchronization.
#pragma once

#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

// One access, and the bytes of a region that it covers.
struct RegionAccess {
  Stamp stamp;
  const Region* region;
  size_t offset, bytes;
};

std::string place_of(const RegionAccess& touched);

Fault race_fault(const Stamp& earlier, const RegionAccess& later, bool is_error);
Fault unset_fault(const RegionAccess& read, SiteId neighbor_written_at);

// Two operations in different streams, or the host and an operation, use the same memory.
Fault unordered_fault(const std::string& who, SiteId site, bool writes, const std::string& place,
                      const Stamp& earlier);

}  // namespace warpup_emu
