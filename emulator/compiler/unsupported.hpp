// Recognizes the parts of CUDA that the emulator lacks, so that they are named as such.
#pragma once

#include <optional>
#include <string_view>

#include "rewriter.hpp"

namespace warpup_emu {

std::optional<Unsupported> find_unsupported_header(const Tokens& tokens);
std::optional<Unsupported> find_inline_ptx(const Editor& editor);
std::optional<Unsupported> find_unsupported_name(const Editor& editor);

// Looks in a compiler's messages for a missing CUDA header, or a limit of the emulator's headers.
std::optional<Unsupported> find_unsupported_in_messages(std::string_view messages);

}  // namespace warpup_emu
