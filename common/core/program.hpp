// How a program can end.
#pragma once

#include <stdexcept>
#include <string>

#include "common/core/this_program.hpp"

namespace warpup {

enum ExitCode { kPassed = 0, kWrong = 1, kBadUsage = 2, kStillToDo = 3, kCannotRun = 4 };

// Ends the program with a message and no verdict.
struct Refusal : std::runtime_error {
  Refusal(ExitCode exit_code, const std::string& message)
      : std::runtime_error(message), code(exit_code) {}
  ExitCode code;
};

// A function of a solution throws this if the kit was handed out without that solution.
struct AbsentSolution {
  explicit AbsentSolution(const char* path) : file(path) {}
  const char* file;
};

}  // namespace warpup
