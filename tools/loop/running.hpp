// Builds and runs the programs behind `make lesson05`, `map05`, `solution05` and `demo`.
#pragma once

#include <string>
#include <vector>

#include "tools/lessons.hpp"

namespace warpup::loop {

// Both return the exit code for make, to which an exercise that is still to do is no failure.
int run_program(const std::string& name, const std::vector<std::string>& arguments);

// This one also records the verdict, for the text that the program was built from.
int run_exercise(const LessonFiles& lesson, const std::vector<std::string>& arguments);

}  // namespace warpup::loop
