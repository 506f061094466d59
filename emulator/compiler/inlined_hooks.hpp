// Most of a checked program's time would go on calling hooks that find nothing to do. On x86-64,
// this puts each hook's first test in the place of its call, and moves all that is rarely needed to
// the end of the function. The program means the same with or without it.
#pragma once

#include <string>
#include <string_view>

namespace warpup_emu {

std::string with_inlined_hooks(std::string_view assembly);

}  // namespace warpup_emu
