// Every CUDA file starts with the emulator's headers, and g++ spends most of its time on those. So
// the build compiles them once, and keeps the result beside its programs.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpup_emu {

// `code` is any rewritten CUDA file, and `compiler` is the command that would compile it.
void precompile_headers(const std::string& code, std::vector<std::string> compiler);

// Returns `code` with a line that loads the precompiled headers in place of their text. Returns
// nothing if there are none, or if that text has changed in any way, as a flag like -D can make it.
std::optional<std::string> with_precompiled_headers(const std::string& code);

}  // namespace warpup_emu
