// Turns preprocessed CUDA into C++ that calls the emulator, keeping every line number.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor.hpp"

namespace warpup_emu {

// Something that CUDA has and the emulator lacks.
struct Unsupported {
  std::string file;
  int line = 0;
  std::string feature;
};

std::string rewrite(std::string_view source);
// For C++, where only the calls of CUDA's runtime change, if it has any.
std::string rewrite_host_code(std::string_view source);

// The passes of rewrite(). Each leaves alone what it cannot make sense of, for the compiler to
// complain about at the right line.
void mark_execution_spaces(Editor& editor);
void rewrite_launches(Editor& editor);
void rewrite_kernels(Editor& editor);
void rewrite_variables(Editor& editor);
void annotate_calls(Editor& editor, bool is_cuda = true);
void rewrite_inline_ptx(Editor& editor);

// A variable that is declared __device__, __constant__ or __managed__.
struct DeviceVariable {
  size_t name;
  bool is_constant;    // it is __constant__
  bool is_immutable;   // it is const, and so keeps its name
  size_t extern_word;  // Editor::kNone if it has none
};
std::vector<DeviceVariable> find_device_variables(const Editor& editor);

// Any other hands its name to a reference, and its first value is kept under this prefix.
constexpr std::string_view kInitialValuePrefix = "warpup_initial_";

Unsupported unsupported_at(const Token& token, std::string feature);

}  // namespace warpup_emu
