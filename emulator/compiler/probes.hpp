// Adds calls to the user's code that tell the runtime about local variables and about pointers that
// may alias. The code means the same with or without them, and every line keeps its number.
#pragma once

#include <string>
#include <string_view>

#include "blocks.hpp"

namespace warpup_emu {

// `source` is preprocessed C++ or CUDA.
std::string add_probes(std::string_view source);

// The passes of add_probes().
void probe_locals(Editor& editor, const std::vector<CodeBlock>& blocks);
void probe_parameters(Editor& editor, const std::vector<CodeBlock>& blocks);
void probe_aliases(Editor& editor, const std::vector<CodeBlock>& blocks);

}  // namespace warpup_emu
