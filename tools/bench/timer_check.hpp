// Sets the kit's timer beside Nsight Compute's, on the same kernels.
#pragma once

#include <string>
#include <vector>

#include "tools/bench/targets.hpp"

namespace warpup::bench {

struct TimerChecks {
  std::vector<TimerCheck> checks;
  std::string printed;  // a line for each
};

// Throws a Refusal that says why, if Nsight Compute is missing or cannot profile.
TimerChecks check_timer(const report::Declarations& lessons, double peak_bytes_per_second);

}  // namespace warpup::bench
