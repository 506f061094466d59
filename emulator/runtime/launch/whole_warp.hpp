// Operations that the 32 lanes of a warp do together, such as a product of matrices. Each lane
// brings its part and waits, and the last one to come does the work for all.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// The lanes, while they all wait in the operation.
class WholeWarp {
 public:
  WholeWarp(GpuThread* first_lane, uintptr_t caller) : lanes_(first_lane), caller_(caller) {}

  template <class Part>
  Part& part(uint32_t lane) const {
    return *reinterpret_cast<Part*>(bytes_at(lanes_[lane].request->value));
  }
  // Announces an access in the name of one lane.
  void announce(uint32_t lane, uintptr_t address, size_t bytes, Access access) const;
  // Orders the lanes' accesses, as __syncwarp does.
  void synchronize() const;
  std::string who(uint32_t lane) const { return running->who(lanes_[lane]); }
  SiteId site() const { return lanes_->waiting_at; }

 private:
  GpuThread* lanes_;
  uintptr_t caller_;
};

// Returns once `work` has run. `name` is what a report calls the operation.
void run_with_whole_warp(const char* name, void* part, void (*work)(const WholeWarp&),
                         uintptr_t caller);

}  // namespace warpup_emu
