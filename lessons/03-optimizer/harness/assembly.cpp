#include "lessons/03-optimizer/harness/assembly.hpp"

#include <sstream>

#include "common/core/program.hpp"
#include "support/files.hpp"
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
  const std::string path = cat(kProgram.stages, "/", stage, ".o.asm");
  const std::optional<std::string> listing = read_file(path);
  if (!listing) throw Refusal(kCannotRun, cat("cannot read ", path, ", which the build writes."));
  return *listing;
}

}  // namespace warpup
