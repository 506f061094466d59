// Finds the objects that a link takes from its files and archives, as a linker would.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "object_file.hpp"

namespace warpup_emu {

// A file that the link cannot use. The text is a whole message.
struct BadLinkInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct LinkInputs {
  std::vector<ObjectFile> objects;
  std::vector<std::string> for_linker;  // shared libraries and flags
};

// `words` are paths, and flags that start with -l, -L or -Wl. NVIDIA's libraries are dropped, since
// the emulator's runtime stands in for them. Throws BadLinkInput.
LinkInputs gather_link_inputs(const std::vector<std::string>& words);

}  // namespace warpup_emu
