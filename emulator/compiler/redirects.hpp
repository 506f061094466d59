// The library calls that the runtime takes over from checked code: `name` becomes
// `warpup_emu_name`.
#pragma once

#include <string>
#include <vector>

namespace warpup_emu {

struct Redirects {
  std::vector<std::string> objcopy_flags;
  std::string missing;  // an OpenMP entry point that the runtime lacks
};

// `undefined_symbols` has one symbol at the start of each line.
Redirects redirects_for(const std::string& undefined_symbols);

}  // namespace warpup_emu
