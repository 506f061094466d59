// Each probe is one more declarator, so that it also fits in the head of a for loop:
//
//   float x;     becomes  float x, *unused = declare_unset(&x, ...);
//   float a[4];  becomes  float on_stack[4], (&a)[4] = *declare_array(on_stack, ...);

#include <optional>

#include "probes.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

using warpup::cat;

struct Declarator {
  size_t begin, name, end;  // `begin` to `name` is the stars, and `end` is a comma or a semicolon
  int dimensions = 0;
  bool has_value = false;
};

struct LocalDeclaration {
  Span type;
  std::vector<Declarator> declarators;
};

// A statement with one of these words is no declaration of ordinary local variables.
bool is_other_keyword(const Editor& editor, size_t i) {
  return editor.is_any(
      i, {"static",   "extern",     "typedef",    "using",     "thread_local", "__thread",
          "register", "constexpr",  "auto",       "return",    "goto",         "delete",
          "new",      "throw",      "else",       "do",        "case",         "sizeof",
          "class",    "namespace",  "operator",   "co_return", "co_await",     "co_yield",
          "not",      "__shared__", "__device__", "__label__", "__constant__", "__extension__"});
}

size_t after_attributes(const Editor& editor, size_t i) {
  while (editor.is_any(i, {"__attribute__", "alignas"})) i = editor.next(i + 1);
  return i;
}

// A name such as `::std::array<int, 4>::iterator`.
size_t after_type_name(const Editor& editor, size_t i) {
  if (editor.text(i) == "decltype") return editor.next(i + 1);
  if (editor.text(i) == "::") ++i;
  while (editor.is_word(i)) {
    ++i;
    if (editor.text(i) == "<")
      i = editor.text(i + 1) == "<" ? Editor::kNone : after_template_arguments(editor, i);
    if (editor.text(i) != "::") return i;
    ++i;
  }
  return Editor::kNone;
}

size_t after_type(const Editor& editor, size_t i) {
  bool has_type = false;
  for (;;) {
    i = after_attributes(editor, i);
    if (is_other_keyword(editor, i)) return Editor::kNone;
    if (editor.is_any(i, {"const", "volatile", "typename", "struct", "enum", "union"})) {
      ++i;
    } else if (editor.is_any(i, {"unsigned", "signed", "short", "long", "int", "char", "float",
                                 "double", "bool", "__int128"})) {
      has_type = true;
      ++i;
    } else if (has_type || i >= editor.size()) {
      return i;
    } else {
      has_type = true;
      i = after_type_name(editor, i);
    }
  }
}

std::optional<Declarator> parse_declarator(const Editor& editor, size_t i) {
  Declarator declarator{i, i, i};
  while (editor.is_any(i, {"*", "&", "const", "volatile", "__restrict__", "__restrict"})) ++i;
  if (!editor.is_word(i) || is_other_keyword(editor, i)) return std::nullopt;
  declarator.name = i++;
  for (; editor.text(i) == "["; i = editor.next(i)) ++declarator.dimensions;
  i = after_attributes(editor, i);
  declarator.has_value = editor.is_any(i, {"=", "{", "("});
  while (declarator.has_value && i < editor.size() && !editor.is_any(i, {",", ";", ")", "}"}))
    i = editor.next(i);
  declarator.end = i;
  return editor.is_any(i, {",", ";"}) ? std::optional(declarator) : std::nullopt;
}

std::optional<LocalDeclaration> parse_local_declaration(const Editor& editor, size_t begin) {
  LocalDeclaration declaration{{begin, after_type(editor, begin)}, {}};
  for (size_t i = declaration.type.end;;) {
    const std::optional<Declarator> declarator = parse_declarator(editor, i);
    if (!declarator) return std::nullopt;
    declaration.declarators.push_back(*declarator);
    if (editor.text(declarator->end) == ";") return declaration;
    i = declarator->end + 1;
  }
}

bool starts_statement(const Editor& editor, size_t i) {
  return editor.is_any(i - 1, {";", "{", "}"});
}

// If token `i` starts `x = ...`, returns the tokens that can only run after it has.
Span set_by_assignment(const Editor& editor, size_t i) {
  if (editor.text(i + 1) != "=" || editor.text(i + 2) == "=") return {0, 0};
  const bool starts_loop = editor.text(i - 1) == "(" && editor.text(i - 2) == "for";
  if (!starts_loop && !starts_statement(editor, i)) return {0, 0};
  const auto next_of = [&](size_t at, std::initializer_list<std::string_view> texts) {
    while (at < editor.size() && !editor.is_any(at, texts) && !editor.is_any(at, {")", "}"}))
      at = editor.next(at);
    return at;
  };
  const size_t begin = next_of(i, {";"});
  if (!starts_loop) return {begin, next_of(i, {"case", "default"})};
  if (starts_statement(editor, i - 2)) return {begin, next_of(i - 2, {"case", "default"})};
  return {begin, editor.next(next_of(i - 2, {";", "{"}))};
}

// A probe slows each use of its variable, so `int i; for (i = 0; ...)` gets none.
bool is_always_set_first(const Editor& editor, const Declarator& declarator, size_t scope_end) {
  Span set{0, 0};
  for (size_t i = declarator.name + 1; i < scope_end; ++i) {
    if (editor.text(i) != editor.text(declarator.name) || editor.is_any(i - 1, {".", "->"}) ||
        (i >= set.begin && i < set.end))
      continue;
    set = set_by_assignment(editor, i);
    if (set.end == 0) return false;
  }
  return true;
}

// The expression for a Start, which the compiler works out from the type of `object`.
std::string start_of(const std::string& object, bool has_value) {
  const std::string type = cat("(__typeof__(", object, "))"), start = " ::warpup_emu::Start::";
  return cat("!__is_trivially_copyable", type, " ?", start, "fixed_in_place :",
             has_value ? cat(start, "set")
                       : cat(" __is_trivially_constructible", type, " ?", start, "unset :", start,
                             "constructed"));
}

void probe_array(Editor& editor, const Declarator& declarator) {
  const std::string name(editor.text(declarator.name));
  const std::string on_stack = "warpup_on_stack_" + name;
  std::string element = on_stack, bounds;
  for (int i = 0; i < declarator.dimensions; ++i) {
    bounds += cat("[sizeof ", element, " / sizeof ", element, "[0]]");
    element += "[0]";
  }
  editor.replace(declarator.name, on_stack);
  editor.insert_before(
      declarator.end,
      cat(", ", editor.spell({declarator.begin, declarator.name}), " (&", name, ")", bounds,
          " = reinterpret_cast<decltype(", name, ")>(*::warpup_emu::declare_array((void*)",
          on_stack, ", sizeof ", on_stack, ", sizeof ", element, ", ",
          start_of(element, declarator.has_value), ", ", quoted_literal(name), "))"));
}

void probe_variable(Editor& editor, Span type, const Declarator& declarator) {
  const std::string name(editor.text(declarator.name));
  const bool is_narrow = declarator.begin == declarator.name &&
                         !contains(editor, type, {"<", "("}) &&
                         contains(editor, type,
                                  {"bool", "char", "short", "int8_t", "uint8_t", "int16_t",
                                   "uint16_t", "half", "__half", "nv_bfloat16", "__nv_bfloat16"});
  if (!is_narrow) {
    editor.insert_before(
        declarator.end,
        cat(", *warpup_probe_", name,
            " __attribute__((unused)) = ::warpup_emu::declare_unset((void*)__builtin_addressof(",
            name, "), sizeof ", name, ", ", start_of(name, false), ", ", quoted_literal(name),
            ")"));
    return;
  }
  const std::string on_stack = "warpup_on_stack_" + name;
  editor.replace(declarator.name, on_stack);
  editor.insert_before(
      declarator.end,
      cat(", &", name, " = reinterpret_cast<decltype(", name,
          ")>(*::warpup_emu::declare_narrow((void*)&", on_stack, ", sizeof ", on_stack, ", ",
          contains(editor, type, {"bool"}) ? "true" : "false", ", ", quoted_literal(name), "))"));
}

void probe_statement(Editor& editor, size_t begin, size_t scope_end) {
  const std::optional<LocalDeclaration> declaration = parse_local_declaration(editor, begin);
  if (!declaration) return;
  for (const Declarator& declarator : declaration->declarators) {
    if (contains(editor, {declarator.begin, declarator.name}, {"&"})) continue;
    if (declarator.dimensions > 0) {
      probe_array(editor, declarator);
    } else if (!declarator.has_value && !is_always_set_first(editor, declarator, scope_end)) {
      probe_variable(editor, declaration->type, declarator);
    }
  }
}

}  // namespace

void probe_locals(Editor& editor, const std::vector<CodeBlock>& blocks) {
  for (const CodeBlock& block : blocks) {
    const size_t close = editor.partner(block.open);
    for (size_t i = block.open + 1; i < close; i = editor.next(i)) {
      if (starts_statement(editor, i) && !block.has_labels) probe_statement(editor, i, close);
      if (editor.text(i) == "for" && editor.text(i + 1) == "(")
        probe_statement(editor, i + 2, close);
    }
  }
}

}  // namespace warpup_emu
