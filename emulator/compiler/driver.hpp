// Compiles one source file into an object whose every memory access the runtime sees.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rejection.hpp"
#include "rewriter.hpp"
#include "toolchain.hpp"

namespace warpup_emu {

enum class Language { cuda, cpp, c };

struct CompileJob {
  std::string source;
  std::string object;
  Language language = Language::cuda;
  // A wildcard; all other symbols become local. If it is empty, that is left to link_program().
  std::string exported = "main";
  std::vector<std::string> flags;               // for the compiler, such as -I, -D and -W
  std::vector<std::string> preprocessor_flags;  // these follow the emulator's, such as -include
  std::string dependency_file;                  // optional
  bool precompiles_headers = false;
  bool leaves_out_unsupported = false;  // see left_out.hpp
  bool is_relocatable = true;           // nvcc's -rdc: device code may use another file's
  bool allows_constexpr_calls = false;  // nvcc's --expt-relaxed-constexpr
};

struct Compiled {
  bool succeeded = false;
  std::string messages;  // the compiler's errors and warnings
  std::optional<Unsupported> unsupported;
  std::vector<Rejection> rejections;         // at most one for a line
  std::optional<Unsupported> left_out = {};  // why some of the file was, if it compiled without it
};

// Throws MachineTrouble if the machine keeps it from finishing.
Compiled compile(const Toolchain& toolchain, const CompileJob& job);

// Only preprocesses, as with -E. The result is empty if that fails.
std::optional<std::string> preprocess(const Toolchain& toolchain, const CompileJob& job,
                                      std::string& messages);

}  // namespace warpup_emu
