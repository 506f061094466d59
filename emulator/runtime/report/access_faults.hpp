// The words for races and for reads of unset buffers.
#pragma once

#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

// One access, with its place.
struct Touched {
  Stamp stamp;
  const Region* region;
  size_t offset, bytes;
};

std::string place_of(const Touched& touched);

Fault race_fault(const Stamp& earlier, const Touched& later, bool is_error);
Fault unset_fault(const Touched& read, SiteId neighbor_written_at);

// Two operations in different streams, or the host and an operation, use the same memory.
Fault unordered_fault(const std::string& who, SiteId site, bool writes, const std::string& place,
                      const Stamp& earlier);

}  // namespace warpup_emu
