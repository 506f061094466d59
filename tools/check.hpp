// `warpup check`: builds one CUDA file for the emulator, and runs it.
#pragma once

#include <string>
#include <vector>

namespace warpup {

struct CheckRequest {
  std::string file;
  std::vector<std::string> arguments, include_folders, definitions;
  std::string standard = "c++17";
  bool shows_counters = false;
  std::string kept_program;
};

// Returns the exit code.
int check_file(const CheckRequest& request);

}  // namespace warpup
