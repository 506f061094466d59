// NVIDIA's libraries, and how to tell their headers and names from a program's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpup_emu {

// The lists hold wildcards, with spaces between them.
struct Library {
  const char* name;
  const char* headers;
  const char* names;
  const char* empty_header = "";  // what even an empty header of it has to say
};

bool matches_any(const std::string& word, std::string_view wildcards);

// `header` is what stands between the angle brackets. The result is null if it is no library's.
const Library* library_of_header(const std::string& header);

// The library that `name` looks to be from, among those that the preprocessed source includes.
const Library* library_of_name(const std::string& name, std::string_view source);

// These two go by exact lists: of the toolkit's headers, and of what its runtime has and the
// emulator's lacks.
bool is_toolkit_header(const std::string& header);
bool is_missing_name(std::string_view name);

// Whether `typed` looks like a slip of the finger for `known`. One changed letter does not count,
// since that is all that tells cublasZgemm from cublasSgemm.
bool is_slip_for(std::string_view typed, std::string_view known);
bool is_misspelled_header(const std::string& header);

// The paths of the files that a preprocessed source includes, directly or not.
std::vector<std::string> included_files(std::string_view source);

}  // namespace warpup_emu
