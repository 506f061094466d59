#include "rewriter.hpp"

namespace warpup_emu {

Unsupported unsupported_at(const Token& token, std::string feature) {
  return {unescape_file_name(token.file), token.line, std::move(feature)};
}

std::string rewrite(std::string_view source) {
  const Tokens tokens = tokenize(source);
  Editor editor(tokens);
  mark_execution_spaces(editor);
  rewrite_kernels(editor);
  rewrite_variables(editor);
  annotate_calls(editor);
  rewrite_launches(editor);
  rewrite_inline_ptx(editor);
  return editor.result();
}

std::string rewrite_host_code(std::string_view source) {
  if (source.find("/warpup_emu/hints.h\"") == std::string_view::npos) return std::string(source);
  const Tokens tokens = tokenize(source);
  Editor editor(tokens);
  annotate_calls(editor, false);
  return editor.result();
}

}  // namespace warpup_emu
