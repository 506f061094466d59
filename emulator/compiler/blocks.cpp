#include "blocks.hpp"

namespace warpup_emu {
namespace {

Span head_of(const Editor& editor, size_t open) {
  size_t i = open;
  while (i > 0 && !editor.is_any(i - 1, {";", "{", "}", "(", "["}))
    i = editor.partner(i - 1) < i ? editor.partner(i - 1) : i - 1;
  return {i, open};
}

// The braces of a class or a namespace hold members, and not statements.
bool holds_members(const Editor& editor, Span head) {
  bool names_a_type = false;
  for (size_t i = head.begin; i < head.end;) {
    if (editor.text(i) == "namespace") return true;
    if (editor.text(i) == "(" && !editor.is_any(i - 1, {"__attribute__", "alignas", "decltype"}))
      return false;
    names_a_type |= editor.is_any(i, {"struct", "class", "union", "enum", "extern"});
    const size_t after =
        editor.text(i) == "<" ? after_template_arguments(editor, i) : Editor::kNone;
    i = after <= head.end ? after : editor.next(i);
  }
  return names_a_type;
}

// A jump to a label may not pass a declaration that has an initializer.
bool has_labels(const Editor& editor, size_t open) {
  for (size_t i = open + 1; i < editor.partner(open); i = editor.next(i)) {
    if (editor.text(i) == "case" ||
        (editor.is_word(i) && editor.text(i + 1) == ":" && editor.is_any(i - 1, {";", "{", "}"})))
      return true;
  }
  return false;
}

}  // namespace

std::vector<CodeBlock> find_code_blocks(const Editor& editor) {
  std::vector<CodeBlock> blocks;
  for (size_t i = 0; i < editor.size(); ++i) {
    if (editor.token(i).in_system_header || editor.text(i) != "{" ||
        editor.partner(i) == Editor::kNone)
      continue;
    const Span head = head_of(editor, i);
    if (holds_members(editor, head)) continue;
    if (contains(editor, head, {"constexpr", "consteval"}) && !contains(editor, head, {"if"})) {
      i = editor.partner(i);
    } else {
      blocks.push_back({head, i, has_labels(editor, i)});
    }
  }
  return blocks;
}

std::vector<Parameter> parameters_of(const Editor& editor, size_t open) {
  const size_t close = editor.partner(open);
  const auto next_of = [&](size_t i, std::initializer_list<std::string_view> texts) {
    while (i < close && !editor.is_any(i, texts)) {
      const size_t after =
          editor.text(i) == "<" ? after_template_arguments(editor, i) : Editor::kNone;
      i = after <= close ? after : editor.next(i);
    }
    return i;
  };
  std::vector<Parameter> parameters;
  for (size_t begin = open + 1; close != Editor::kNone && begin < close;
       begin = next_of(begin, {","}) + 1) {
    const size_t end = next_of(begin, {",", "="}), last = end - 1;
    size_t type = begin;
    while (editor.is_any(type, {"const", "volatile", "struct", "class", "enum", "typename"}))
      ++type;
    const bool ends_in_name =
        last > type && editor.is_word(last) && editor.text(last - 1) != "::" &&
        !editor.is_any(last, {"const", "volatile", "__restrict", "__restrict__", "int", "long",
                              "short", "char", "double", "unsigned", "signed"});
    parameters.push_back({{begin, end}, ends_in_name ? last : Editor::kNone});
  }
  return parameters;
}

bool has_inner_function(const Editor& editor, Span span) {
  for (size_t i = span.begin; i < span.end; ++i) {
    const bool follows_operand = (editor.is_word(i - 1) && editor.text(i - 1) != "return") ||
                                 editor.is_any(i - 1, {")", "]"});
    if ((editor.text(i) == "[" && !follows_operand) || editor.is_any(i, {"struct", "class"}))
      return true;
  }
  return false;
}

size_t end_of_scope(const Editor& editor, size_t i) {
  while (i < editor.size() && !editor.is_any(i, {")", "]", "}"})) i = editor.next(i);
  return i;
}

size_t after_template_arguments(const Editor& editor, size_t i) {
  for (int depth = 0; i < editor.size() && !editor.is_any(i, {";", "{", "}", ")"});
       i = editor.next(i)) {
    if (editor.text(i) == "<") ++depth;
    if (editor.text(i) == ">" && --depth == 0) return i + 1;
  }
  return Editor::kNone;
}

}  // namespace warpup_emu
