// The student's loop: `warpup watch`, `progress`, `hint`, `diff`, `solve` and `reset`,
// and the author's `warpup new`.
#pragma once

#include <string>
#include <vector>

namespace warpup::loop {

struct Subcommand {
  const char* name;
  const char* usage;  // of its arguments
  const char* summary;
  void (*run)(std::vector<std::string>& arguments);
};

const std::vector<Subcommand>& subcommands();

// Returns the exit code, or throws a Refusal.
int run_subcommand(const Subcommand& command, std::vector<std::string> arguments);

}  // namespace warpup::loop
