// Recognizes the parts of CUDA that the emulator lacks, so that they are named as such.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewriter.hpp"

namespace warpup_emu {

// A compiler's errors about one line, each on a line of `text`.
struct CompileError {
  Unsupported place;  // with no feature
  std::string text;
};
std::vector<CompileError> errors_in(std::string_view messages);

// Whether the error is about a name that only the toolkit has. `editor` has the tokens of `source`.
std::optional<Unsupported> find_unsupported_name(const CompileError& error, const Editor& editor,
                                                 std::string_view source);

// Looks in a compiler's messages for a header or a name that only the toolkit has, or for a limit
// of the emulator's headers. `source` is the preprocessed program, if it got that far.
std::optional<Unsupported> find_unsupported_in_messages(std::string_view messages,
                                                        std::string_view source = {});

}  // namespace warpup_emu
