#include "emulator/runtime/launch/device_output.hpp"

#include <cstdio>

namespace warpup_emu {

void flush_device_output() {
  auto& output = the<DeviceOutput>();
  std::fwrite(output.text.data(), 1, output.text.size(), stdout);
  output = {};
}

}  // namespace warpup_emu
