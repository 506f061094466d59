// Turns each `asm` statement of device code into a call of the runtime's interpreter:
//
//   asm("add.s32 %0, %1, 1;" : "=r"(a) : "r"(b));
//   run_ptx("=r,r,:" "add.s32 %0, %1, 1;", ptx_output<'r'>(a), ptx_input<'r'>(b));

#include <algorithm>
#include <cctype>

#include "rewriter.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

struct AsmOperand {
  size_t constraint;  // the token; the operand's parentheses follow it
  bool is_output;
};

struct AsmStatement {
  size_t keyword, open, close;
  Span text;
  std::vector<AsmOperand> operands;
};

bool is_asm_string(const Editor& editor, size_t i) {
  return i < editor.size() && editor.token(i).kind == TokenKind::literal &&
         editor.text(i).back() == '"';
}

std::optional<AsmStatement> parse_asm(const Editor& editor, size_t keyword) {
  size_t open = keyword + 1;
  while (editor.is_any(open, {"volatile", "__volatile__", "__volatile", "inline"})) ++open;
  if (editor.text(open) != "(" || editor.partner(open) == Editor::kNone) return std::nullopt;
  AsmStatement statement{keyword, open, editor.partner(open), {open + 1, open + 1}, {}};
  while (is_asm_string(editor, statement.text.end)) ++statement.text.end;
  size_t colons = 0;
  for (size_t i = statement.text.end; i < statement.close; ++i) {
    if (editor.is_any(i, {":", "::"})) {
      colons += editor.text(i).size();
    } else if (colons > 0 && colons < 3 && is_asm_string(editor, i) && editor.text(i + 1) == "(") {
      statement.operands.push_back({i, colons == 1});
      i = editor.next(i + 1) - 1;
    } else if (editor.text(i) != "," && !(colons == 3 && is_asm_string(editor, i))) {
      return std::nullopt;
    }
  }
  return statement.text.end > statement.text.begin ? std::optional(statement) : std::nullopt;
}

// Whether the token is in a kernel, or in a function or a lambda that only the GPU has.
bool is_only_on_device(const Editor& editor, size_t i) {
  bool is_in_head = false, has_device = false, has_host = false;
  while (i-- > 0) {
    if (editor.is_any(i, {";", "{", "}"})) {
      if (has_device) break;
      is_in_head = editor.text(i) == "{";
    }
    has_device |= is_in_head && editor.is_any(i, {"__device__", "__global__"});
    has_host = is_in_head && (has_host || editor.text(i) == "__host__");
    if (editor.partner(i) < i) i = editor.partner(i);
  }
  return has_device && !has_host;
}

// PTX has semicolons, and its first word is one like `add.s32`. A CPU's assembly seldom has either.
bool looks_like_ptx(const Editor& editor, Span literals) {
  std::string text;
  for (size_t i = literals.begin; i < literals.end; ++i) text += editor.text(i);
  for (const char* escape : {"\\n", "\\t", "\""}) warpup::replace_all(text, escape, " ");
  const size_t start = text.find_first_not_of(' '), end = text.find_first_of(" ;", start);
  if (text.find(';') == std::string::npos) return false;
  const std::string word = text.substr(start, end - start);
  return word.find_first_of("{@") == 0 || word.find('.', 1) != std::string::npos ||
         word == "trap" || word == "exit" || word == "brkpt";
}

void rewrite_asm(Editor& editor, const AsmStatement& statement) {
  std::string constraints;
  size_t done = statement.text.end;
  for (const auto& [token, is_output] : statement.operands) {
    const std::string_view quoted = editor.text(token);
    const std::string_view letter = quoted.substr(quoted.size() - 2, 1);
    constraints += warpup::cat(!is_output ? "" : quoted[1] == '+' ? "+" : "=", letter, ",");
    editor.erase({done, token});
    done = editor.next(token + 1);
    // The interpreter names any other constraint as unsupported.
    const bool is_known = std::string_view("hrlfdn").find(letter) != std::string_view::npos;
    editor.replace(token, !is_known
                              ? std::string(", sizeof")
                              : warpup::cat(", ::warpup_emu::ptx_",
                                            is_output ? "output<'" : "input<'", letter, "'>"));
  }
  editor.erase({done, statement.close});
  editor.replace(statement.keyword, " ::warpup_emu::run_ptx(" + quoted_literal(constraints + ":"));
  editor.erase({statement.keyword + 1, statement.open + 1});
}

}  // namespace

void rewrite_inline_ptx(Editor& editor) {
  for (size_t i = 0; i < editor.size(); ++i) {
    if (!editor.is_word(i) || editor.token(i).in_system_header ||
        !editor.is_any(i, {"asm", "__asm", "__asm__"}))
      continue;
    const std::optional<AsmStatement> statement = parse_asm(editor, i);
    if (!statement) continue;
    // An empty statement only holds the optimizer back, which any compiler understands.
    const bool is_empty = editor.spell(statement->text) == "\"\"" && statement->operands.empty();
    if (looks_like_ptx(editor, statement->text) || (!is_empty && is_only_on_device(editor, i)))
      rewrite_asm(editor, *statement);
  }
}

}  // namespace warpup_emu
