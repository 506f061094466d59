// A shuffle from a lane that takes no part gives garbage, which is fine if it is thrown away. The
// launch is replayed with other garbage: if its results change, the value was used.
#pragma once

#include <optional>

#include "emulator/runtime/replay/replay.hpp"
#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {

struct GpuThread;

class AbsentLanes {
 public:
  uint64_t value_for(Launch& launch, const GpuThread& thread, uint32_t source_lane, size_t size,
                     NumberKind kind);
  void judge(Launch& launch, const Outcome& actual) const;

 private:
  std::optional<Fault> fault_;
};

}  // namespace warpup_emu
