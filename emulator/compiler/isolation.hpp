// Joins checked objects into one that keeps its symbols to itself, and calls the runtime in place
// of parts of the C library.
#pragma once

#include <string>
#include <vector>

#include "toolchain.hpp"

namespace warpup_emu {

struct Isolated {
  bool succeeded = false;
  std::string messages;     // the linker's
  std::string unsupported;  // an OpenMP construct that the objects use and the runtime lacks
};

// `exported` is a wildcard for the symbols that stay global.
Isolated isolate(const Toolchain& toolchain, const std::vector<std::string>& objects,
                 const std::string& exported, const std::string& result);

// Copies an object that link_program() will isolate, and marks it with this section. Any other
// linker prints the text in it.
constexpr const char* kCheckedSection = ".gnu.warning";
constexpr const char* kCheckedText =
    "this object is for warpup's emulator, so only `warpup nvcc` or `warpup g++` can link it. To "
    "check the program, add CXX=\"warpup g++\" to make's command line. To build it for a GPU, run "
    "`make clean` first.";
void mark_as_checked(const std::string& object, const std::string& result);

}  // namespace warpup_emu
