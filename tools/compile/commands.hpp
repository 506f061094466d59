// The commands that take the place of a compiler in a project's own build, so that it makes a
// checked program. Each returns its exit code.
#pragma once

#include <string>
#include <vector>

namespace warpup {

int act_as_nvcc(const std::vector<std::string>& arguments);
int act_as_gxx(const std::vector<std::string>& arguments);
int act_as_gcc(const std::vector<std::string>& arguments);

// Runs CMake so that the project uses those three.
int run_cmake(const std::vector<std::string>& arguments);

}  // namespace warpup
