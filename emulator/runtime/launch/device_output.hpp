// What kernels print waits in a buffer until the host synchronizes, as it does on a GPU.
#pragma once

#include <string>

#include "emulator/runtime/report/sites.hpp"

namespace warpup_emu {

struct DeviceOutput {
  std::string text;
  SiteId printed_at = 0;   // the first printf since the last flush
  SiteId launched_at = 0;  // its launch
};

}  // namespace warpup_emu
