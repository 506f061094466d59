// Lets a replay give separate memory to each `__restrict__` parameter, and to each name
// of an `extern __shared__` array. runtime/replay/ has the checks that use them.

#include <algorithm>

#include "probes.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

using warpup::cat;

void probe_pointer_parameters(Editor& editor, const CodeBlock& function) {
  constexpr std::string_view kRestrict = "__restrict";
  std::string list;
  size_t count = 0;
  bool has_restricted = false;
  for (const Span& parameter : editor.arguments(editor.partner(function.open - 1))) {
    size_t name = parameter.begin;
    while (name + 1 < parameter.end && editor.text(name + 1) != "=") ++name;
    size_t star = name - 1;
    bool is_restricted = false;
    for (; editor.is_any(star, {"const", "__restrict", "__restrict__"}); --star)
      is_restricted |= warpup::starts_with(editor.text(star), kRestrict);
    if (editor.text(star) != "*" || !editor.is_word(name) ||
        editor.is_any(name, {"const", "__restrict", "__restrict__"}))
      continue;
    list += cat("{(void*)&", editor.text(name), ", ", quoted_literal(editor.text(name)), ", ",
                is_restricted ? "true" : "false", "}, ");
    has_restricted |= is_restricted;
    ++count;
  }
  if (!has_restricted || count < 2) return;
  const char* is_kernel = contains(editor, function.head, {"__global__"}) ? "true" : "false";
  editor.insert_after(
      function.open,
      cat(" if (::warpup_emu::wants_pointers(", is_kernel,
          ")) { const ::warpup_emu::PointerParameter warpup_pointers[] = {", list,
          "}; ::warpup_emu::list_pointers(", is_kernel, ", warpup_pointers, ", count, "); }"));
}

struct SharedArrayName {
  size_t name, semicolon;
};

std::vector<SharedArrayName> find_shared_array_names(const Editor& editor) {
  std::vector<SharedArrayName> names;
  for (size_t i = 0; i < editor.size(); ++i) {
    if (editor.token(i).in_system_header || editor.text(i) != "extern") continue;
    size_t end = i;
    while (end < editor.size() && !editor.is_any(end, {";", "{", "}"})) end = editor.next(end);
    if (editor.text(end) != ";" ||
        (editor.text(i - 1) != "__shared__" && !contains(editor, {i, end}, {"__shared__"})))
      continue;
    for (; i < end; i = editor.next(i)) {
      if (editor.is_word(i) && editor.text(i + 1) == "[") names.push_back({i, end});
    }
  }
  return names;
}

// From the token after `start` to the brace at `close`, the name means what the runtime chooses.
void rebind_shared_array(Editor& editor, const SharedArrayName& array, size_t start, size_t close) {
  // A lambda can use the array itself without capturing it, but not a local reference to it.
  if (editor.text(close) != "}" || has_inner_function(editor, {start, close})) return;
  const std::string_view name = editor.text(array.name);
  const std::string outer = cat("warpup_outer_", name);
  editor.insert_after(start, cat(" auto& ", outer, " = ", name, "; { auto& ", name,
                                 " __attribute__((unused)) = reinterpret_cast<decltype(", outer,
                                 ")>(*::warpup_emu::use_shared_name((void*)&", outer, ", ",
                                 quoted_literal(name), ", ", array.name, ")); {"));
  editor.insert_before(close, "}} ");
}

void probe_shared_array(Editor& editor, const std::vector<CodeBlock>& blocks,
                        const SharedArrayName& array) {
  const size_t close = end_of_scope(editor, array.semicolon);
  const auto owner = std::find_if(blocks.begin(), blocks.end(), [&](const CodeBlock& block) {
    return editor.partner(block.open) == close;
  });
  if (owner != blocks.end()) {
    if (!owner->has_labels) rebind_shared_array(editor, array, array.semicolon, close);
    return;
  }
  // The array is declared outside any function, so each function that names it gets a probe.
  const std::string_view name = editor.text(array.name);
  for (const CodeBlock& function : blocks) {
    const size_t end = editor.partner(function.open);
    if (function.open > array.semicolon && end < close &&
        contains(editor, function.head, {"__global__", "__device__"}) &&
        !contains(editor, function.head, {name}) && contains(editor, {function.open, end}, {name}))
      rebind_shared_array(editor, array, function.open, end);
  }
}

}  // namespace

void probe_aliases(Editor& editor, const std::vector<CodeBlock>& blocks) {
  const std::vector<SharedArrayName> arrays = find_shared_array_names(editor);
  // The last text that is inserted after a token comes first.
  for (auto array = arrays.rbegin(); arrays.size() > 1 && array != arrays.rend(); ++array)
    probe_shared_array(editor, blocks, *array);
  for (const CodeBlock& block : blocks) {
    if (contains(editor, block.head, {"__global__", "__device__"}))
      probe_pointer_parameters(editor, block);
  }
}

}  // namespace warpup_emu
