// __global__ void kernel(...) { body }  becomes  void kernel(...) { launch([=]() mutable { body });
// }
//
// The function keeps its signature, so templates, overloads and default arguments work as written.

#include "blocks.hpp"
#include "rewriter.hpp"

namespace warpup_emu {
namespace {

// A reference parameter stays a reference, to wherever the caller's object is.
std::string captures_for(const Editor& editor, size_t parameters) {
  std::string captures = "[=";
  for (const Span& parameter : editor.arguments(parameters)) {
    for (size_t i = parameter.begin; i < parameter.end && editor.text(i) != "=";
         i = editor.next(i)) {
      const size_t name = editor.is_any(i + 1, {"__restrict__", "__restrict"}) ? i + 2 : i + 1;
      const bool is_last = name + 1 == parameter.end || editor.text(name + 1) == "=";
      if (editor.text(i) == "&" && editor.is_word(name) && is_last)
        captures.append(", &").append(editor.text(name));
    }
  }
  return captures + "]";
}

std::string without_defaults(const Editor& editor, size_t parameters) {
  std::string list;
  for (const Parameter& parameter : parameters_of(editor, parameters))
    list += (list.empty() ? "" : ", ") + editor.spell(parameter.declaration);
  return list;
}

void wrap_body(Editor& editor, size_t parameters, size_t open, const std::string& max_threads) {
  const size_t close = editor.partner(open);
  if (close == Editor::kNone) return;
  editor.insert_after(
      open,
      " if (::warpup_emu::asks_for_signature()) return ::warpup_emu::tell_parameters("
      "(void (*)(" +
          without_defaults(editor, parameters) +
          "))nullptr);"
          " static constexpr const char* warpup_kernel = __func__;"
          " ::warpup_emu::launch(warpup_kernel, " +
          max_threads + ", " + captures_for(editor, parameters) + "() mutable {");
  if (editor.is_any(parameters - 2, {"int", "float", "double", "bool", "*"})) {
    editor.insert_after(
        open, R"( static_assert(false, "a kernel must return void; write its result to memory");)");
  }
  editor.insert_before(close, "}); ");
  for (size_t i = open + 1; i < close; ++i) {
    if (editor.is_any(i, {"__func__", "__FUNCTION__"})) editor.replace(i, "warpup_kernel");
    // A thread that returns on purpose before a barrier is told apart from one that skips it.
    const bool ends_the_body = i + 2 == close && editor.is_any(i - 1, {";", "{", "}"});
    if (editor.text(i) == "return" && editor.text(i + 1) == ";" && !ends_the_body) {
      editor.insert_after(i, " ::warpup_emu::note_early_return()");
    }
  }
}

}  // namespace

void rewrite_kernels(Editor& editor) {
  bool in_declaration = false;
  size_t parameters = Editor::kNone;
  std::string max_threads = "0";
  for (size_t i = 0; i < editor.size(); ++i) {
    const std::string_view text = editor.text(i);
    if (text == "__global__") {
      editor.erase({i, i + 1});
      in_declaration = true;
    } else if (text == "__launch_bounds__" && !editor.arguments(i + 1).empty()) {
      max_threads = editor.spell(editor.arguments(i + 1).front());
      editor.erase({i, editor.next(i + 1)});
    } else if (text == "__noinline__" && !editor.is_any(i - 1, {"(", ",", "::", "["})) {
      editor.erase({i, i + 1});  // No macro can do this: the standard library uses the word too.
    } else if (in_declaration && text == "(") {
      if (!editor.is_any(i - 1, {"__attribute__", "noexcept", "decltype"})) parameters = i;
      i = editor.next(i) - 1;
    } else if (text == "{" || text == ";") {
      if (in_declaration && text == "{") wrap_body(editor, parameters, i, max_threads);
      in_declaration = false;
      max_threads = "0";
    }
  }
}

}  // namespace warpup_emu
