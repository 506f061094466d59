// Looks at the machine code that the compiler made of the student's file.
#pragma once

#include <string>

namespace warpup {

// The first instruction in a disassembly that adds several floats at once, or "".
std::string first_vector_add(const std::string& disassembly);

// The disassembly of a native `yours` stage, such as "yours_o3". The build writes it, so a
// packaged program needs no objdump.
std::string disassemble(const std::string& stage);

}  // namespace warpup
