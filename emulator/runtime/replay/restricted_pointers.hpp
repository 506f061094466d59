// Finds `__restrict__` parameters that overlap. An address does not show which pointer it came
// from, so the launch is replayed with a separate copy of the buffer behind each one, and the uses
// of the copies are compared.
#pragma once

#include <vector>

#include "emulator/runtime/memory/memory.hpp"
#include "emulator/runtime/replay/replay.hpp"
#include "warpup_emu/locals.h"

namespace warpup_emu {

// The pointer parameters of a kernel, or of one call of a __device__ function.
class RestrictedPointers {
 public:
  explicit RestrictedPointers(Variation::Kind kind) : kind_(kind) {}

  bool is_listed() const { return !pointers_.empty(); }
  void list(Launch& launch, const PointerParameter* pointers, size_t count, SiteId site);
  // In this object's replay, this points each parameter at its own copy.
  void separate(const Launch& launch, const PointerParameter* pointers);

  std::optional<Overlap> find_overlap() const;
  void judge(Launch& launch) const;

 private:
  struct Pointer {
    const char* name;
    bool is_restricted;
    const Region* buffer;
    bool shares_buffer = false;
    Region* own_copy = nullptr;  // in a replay
  };

  bool may_clash(size_t first, size_t second) const;

  Variation::Kind kind_;
  std::vector<Pointer> pointers_;
  SiteId site_ = 0;
  bool has_shared_buffer_ = false;
};

}  // namespace warpup_emu
