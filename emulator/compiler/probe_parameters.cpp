// A kernel's body becomes a lambda, where each use of a parameter is a read of memory, and so calls
// a hook. That was most of the hooks in a matrix product. This gives each thread plain variables:
//
//   void kernel(int n) {  becomes  void kernel(int n) { auto& given = n; Own<int> n = given;

#include "probes.hpp"
#include "support/text.hpp"

namespace warpup_emu {

void probe_parameters(Editor& editor, const std::vector<CodeBlock>& blocks) {
  for (const CodeBlock& kernel : blocks) {
    if (!contains(editor, kernel.head, {"__global__"}) || editor.text(kernel.open - 1) != ")")
      continue;
    std::string copies;
    for (const Parameter& parameter : parameters_of(editor, editor.partner(kernel.open - 1))) {
      if (parameter.name == Editor::kNone || editor.is_any(parameter.name - 1, {".", "...", "&"}))
        continue;
      const std::string_view name = editor.text(parameter.name);
      copies +=
          warpup::cat(" auto& warpup_given_", name, " = ", name, "; ::warpup_emu::Own<decltype(",
                      name, ")> ", name, " __attribute__((unused)) = warpup_given_", name, ";");
    }
    if (!copies.empty()) editor.insert_after(kernel.open, copies);
  }
}

}  // namespace warpup_emu
