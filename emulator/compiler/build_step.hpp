// Runs a compiler or a linker, and tells a fault of the source from a fault of the machine.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace warpup_emu {

// The build could not be finished, and the source is not to blame. The text is a whole message.
struct MachineTrouble : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What to say of a std::bad_alloc in the driver itself.
constexpr const char* kOwnMemoryRanOut =
    "this machine ran out of memory. Your code is not to blame, and was not checked. Close other "
    "programs or raise the limit (`ulimit -a` shows it), and try again.";

// Throws MachineTrouble if the program cannot start, is killed, or lacks memory, time or disk.
warpup::Finished run_build_step(const std::vector<std::string>& arguments,
                                std::vector<std::string> environment = {});

// These write and read a file that the build needs, or throw MachineTrouble.
std::string read_build_file(const std::string& path);
void write_build_file(const std::string& path, const std::string& content);

}  // namespace warpup_emu
