// What one file of a program may share with another, and how the source must change for that.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "program_map.hpp"
#include "rejection.hpp"
#include "rewriter.hpp"

namespace warpup_emu {

// Every file has its own reference to a __device__ variable, and all of them find the same storage
// by the address of its first value. So `extern` only has to apply to that value. But a variable
// may be declared many times, and its reference only once.
class ExternVariables {
 public:
  explicit ExternVariables(const Editor& editor) : editor_(editor) {}

  // Call this for the name in each declaration, in order.
  bool needs_reference(size_t name, bool is_only_declared);

 private:
  const Editor& editor_;
  std::set<std::string> referenced_;  // of the variables that have been declared extern
};

// `extern __constant__ float table[];` takes its size from the file that defines it.
std::string exported_size(const std::string& name);
std::string reference_with_no_size(const std::string& name, const std::string& placement);

// Without -rdc, nvcc ignores `extern` on a variable in GPU memory, and warns. This does the same.
std::string with_own_variables(std::string_view source, std::string& warnings);

// check_device_code(), and that no kernel needs a function of another file, which takes -rdc.
std::vector<Rejection> check_device_code_alone(ProgramMap& program);

// For a C file that is compiled as C++: puts its own declarations in extern "C".
std::string with_c_linkage(std::string_view source);

}  // namespace warpup_emu
