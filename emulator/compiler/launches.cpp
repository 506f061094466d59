// kernel<<<grid, block>>>(arguments)  becomes  (configure_launch(grid, block), kernel(arguments),
// end_launch())

#include "rewriter.hpp"

namespace warpup_emu {
namespace {

bool is_three(const Editor& editor, size_t i, std::string_view angle) {
  return editor.text(i) == angle && editor.text(i + 1) == angle && editor.text(i + 2) == angle;
}

bool opens_launch(const Editor& editor, size_t i) {
  return is_three(editor, i, "<") && !editor.is_any(i - 1, {"operator", "<"});
}

// The last `>>>(` of the statement, as earlier ones close templates in the configuration.
size_t find_closing_angles(const Editor& editor, size_t open) {
  size_t found = Editor::kNone;
  for (size_t i = open + 3; i < editor.size(); i = editor.next(i)) {
    if (editor.is_any(i, {";", ")", "]", "}"}) || opens_launch(editor, i)) break;
    if (is_three(editor, i, ">") && editor.text(i + 3) == "(") found = i;
  }
  return found;
}

size_t find_template_opener(const Editor& editor, size_t closer) {
  int depth = 0;
  for (size_t i = closer; i < editor.size() && !editor.is_any(i, {";", "(", "[", "{"}); --i) {
    if (editor.is_any(i, {")", "]", "}"})) {
      i = editor.partner(i);
    } else if (editor.text(i) == ">") {
      ++depth;
    } else if (editor.text(i) == "<" && --depth == 0) {
      return i;
    }
  }
  return Editor::kNone;
}

bool is_name(const Editor& editor, size_t i) {
  return editor.is_word(i) &&
         !editor.is_any(i, {"return", "else", "do", "if", "for", "while", "switch", "constexpr"});
}

// The first token of the expression that ends at `last` and names the kernel.
size_t find_kernel_expression(const Editor& editor, size_t last) {
  for (size_t i = last; i < editor.size();) {
    if (editor.is_any(i, {">", "]"})) {
      i = (editor.text(i) == ">" ? find_template_opener(editor, i) : editor.partner(i)) - 1;
    } else if (editor.text(i) == ")") {
      i = editor.partner(i);
      if (!is_name(editor, i - 1) && editor.text(i - 1) != ">") return i;
      --i;
    } else if (is_name(editor, i)) {
      if (editor.text(i - 1) == "template") --i;
      if (!editor.is_any(i - 1, {"::", ".", "->"})) return i;
      if (editor.text(i - 1) == "::" && !is_name(editor, i - 2) && editor.text(i - 2) != ">")
        return i - 1;
      i -= 2;
    } else {
      break;
    }
  }
  return Editor::kNone;
}

}  // namespace

void rewrite_launches(Editor& editor) {
  for (size_t open = 1; open < editor.size(); ++open) {
    if (!opens_launch(editor, open)) continue;
    const size_t first = find_kernel_expression(editor, open - 1);
    const size_t close = find_closing_angles(editor, open);
    if (first == Editor::kNone || editor.partner(close + 3) == Editor::kNone) continue;
    editor.erase({first, open + 3});
    editor.erase({close, close + 3});
    editor.replace(first, " (::warpup_emu::configure_launch(");
    editor.replace(close + 2, "), " + editor.spell({first, open}));
    editor.insert_after(editor.partner(close + 3), ", ::warpup_emu::end_launch())");
  }
}

}  // namespace warpup_emu
