// Taking apart what compilers and NVIDIA's tools print, and putting it on the screen.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/program.hpp"
#include "support/text.hpp"

namespace warpup::inside {

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string trimmed(const std::string& text);
// A separator at the very end starts no further piece.
std::vector<std::string> split(const std::string& text, char separator);
std::string joined(const std::vector<std::string>& pieces, const std::string& separator);

// What lies after the first `before` and up to the next `after`, or the end. "" with no `before`.
std::string between(const std::string& text, const std::string& before, const std::string& after);

// Cuts plain text to `width` characters, the last of them an ellipsis.
std::string clipped(const std::string& text, size_t width);

// A symbol as it was written, such as "sum_kernel<float, float>", with no parameters or result.
std::string plain_name(const std::string& symbol);

// The command as it can be pasted into a shell, in lines that fit the screen.
std::string for_a_shell(const std::vector<std::string>& command);

// Throws a Refusal, wrapped so that it fits the screen after "error: ".
[[noreturn]] void refuse_look(ExitCode code, const std::string& text);

}  // namespace warpup::inside
