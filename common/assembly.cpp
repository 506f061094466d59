#include "common/assembly.hpp"

#include <sstream>

#include "common/program.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace warpup {

std::string first_vector_add(const std::string& disassembly) {
  std::istringstream lines(disassembly);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string address, mnemonic, operands;
    std::getline(words >> address >> mnemonic >> std::ws, operands);
    const bool is_arm_vector = mnemonic == "fadd" && operands.find_first_of("vz") == 0;
    if (mnemonic == "addps" || mnemonic == "vaddps" || is_arm_vector)
      return cat(mnemonic, " ", operands);
  }
  return "";
}

std::string disassemble(const std::string& stage) {
  return run({{"objdump", "--disassemble", "--no-show-raw-insn",
               cat(kProgram.stages, "/", stage, ".o")}})
      .output;
}

}  // namespace warpup
