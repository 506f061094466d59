// The flags that make a host compiler produce checked code.
#pragma once

#include <string>
#include <vector>

#include "driver.hpp"

namespace warpup_emu {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

// The compiler with the job's own flags, which starts each command.
Arguments compiler_for(const Toolchain& toolchain, const CompileJob& job);

// A whole command but for its output, which Preprocessor adds.
Arguments preprocessor_for(const Toolchain& toolchain, const CompileJob& job);

Arguments instrumentation_flags(const Toolchain& toolchain, Language language);

}  // namespace warpup_emu
