#include "probes.hpp"

namespace warpup_emu {

std::string add_probes(std::string_view source) {
  const Tokens tokens = tokenize(source);
  Editor editor(tokens);
  const std::vector<CodeBlock> blocks = find_code_blocks(editor);
  probe_locals(editor, blocks);
  probe_parameters(editor, blocks);  // The probe of pointers ends up in front of this one.
  probe_aliases(editor, blocks);
  return editor.result();
}

}  // namespace warpup_emu
