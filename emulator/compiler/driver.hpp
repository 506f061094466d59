// Compiles one source file into an object whose every memory access the runtime sees.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rejection.hpp"
#include "rewriter.hpp"
#include "toolchain.hpp"

namespace warpup_emu {

struct CompileJob {
  std::string source;
  std::string object;
  bool is_cuda = true;             // otherwise C++ with OpenMP
  std::string exported = "main";   // a wildcard; all other symbols become local
  std::vector<std::string> flags;  // for the compiler, such as -I, -D and -W
  std::string dependency_file;     // optional
  bool precompiles_headers = false;
};

struct Compiled {
  bool succeeded = false;
  std::string messages;  // the compiler's errors and warnings
  std::optional<Unsupported> unsupported;
  std::vector<Rejection> rejections;  // at most one for a line
};

// Throws MachineTrouble if the machine keeps it from finishing.
Compiled compile(const Toolchain& toolchain, const CompileJob& job);

}  // namespace warpup_emu
