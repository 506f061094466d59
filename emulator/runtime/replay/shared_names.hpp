// All `extern __shared__` arrays are the same memory. To see whether a kernel takes two of them to
// be apart, the launch is replayed with separate memory behind each name.
#pragma once

#include <vector>

#include "emulator/runtime/memory/memory.hpp"
#include "emulator/runtime/replay/replay.hpp"

namespace warpup_emu {

class SharedNames {
 public:
  uintptr_t use(Launch& launch, const char* name, unsigned declaration, uintptr_t caller);
  void judge(Launch& launch, const Outcome& actual) const;

 private:
  struct SharedName {
    const char* name;
    unsigned declaration;
    SiteId site;
    const Region* memory;
  };

  std::vector<SharedName> names_;
};

}  // namespace warpup_emu
