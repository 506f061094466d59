// Links a program's objects, checked or not, with the emulator's runtime.
#pragma once

#include <string>
#include <vector>

#include "link_inputs.hpp"
#include "toolchain.hpp"

namespace warpup_emu {

struct Linked {
  bool succeeded = false;
  bool lacks_main = false;
  std::string messages;     // the linker's
  std::string unsupported;  // a whole message, if the emulator is why it failed
};

// `runtime` has the paths of the emulator's libraries. Throws MachineTrouble.
Linked link_program(const Toolchain& toolchain, const LinkInputs& inputs,
                    const std::vector<std::string>& runtime, const std::string& program);

}  // namespace warpup_emu
