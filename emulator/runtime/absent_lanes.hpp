// A shuffle from a lane that takes no part gives garbage, which is fine if it is thrown away. To
// find out, the process forks and finishes the launch with different garbage: if anything that
// the launch wrote comes out differently, the value was used.
#pragma once

#include <optional>
#include <vector>

#include "report.hpp"
#include "warpup_emu/abi.h"

namespace warpup_emu {

struct Launch;
struct GpuThread;

class AbsentLanes {
 public:
  uint64_t value_for(const Launch& launch, const GpuThread& thread, uint32_t source_lane,
                     size_t size, NumberKind kind);

  // At the end of the launch. A forked copy does not return from this.
  void judge(Launch& launch);

 private:
  void try_other_values(const Launch& launch, SiteId site);

  int garbage_ = 0;  // 0 in the real process; -1 and 1 in the copies, for huge values of that sign
  int pipe_ = -1;
  std::vector<uint64_t> outcomes_;
  std::optional<Fault> fault_;
};

}  // namespace warpup_emu
