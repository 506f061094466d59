#include "left_out.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "support/text.hpp"
#include "unsupported.hpp"

namespace warpup_emu {
namespace {

// The tokens of one line.
Span tokens_at(const Editor& editor, const std::string& file, int line) {
  const auto is_there = [&](size_t i) {
    return editor.token(i).line == line && unescape_file_name(editor.token(i).file) == file;
  };
  Span span{0, 0};
  while (span.begin < editor.size() && !is_there(span.begin)) ++span.begin;
  for (span.end = span.begin; span.end < editor.size() && is_there(span.end);) ++span.end;
  return span;
}

// The function whose body has this line, or null.
const FunctionDeclaration* function_around(const Editor& editor,
                                           const std::vector<FunctionDeclaration>& functions,
                                           Span line) {
  for (const FunctionDeclaration& function : functions) {
    if (function.has_body && function.end + 1 < line.end &&
        line.begin < editor.partner(function.end))
      return &function;
  }
  return nullptr;
}

// The brace that opens the smallest part of the function that can be left out with this line: a
// branch, a loop's body, or else the function's own body.
size_t block_around(const Editor& editor, const FunctionDeclaration& function, Span line) {
  for (size_t i = line.begin - 1; i > function.end && i < editor.size(); --i) {
    if (editor.text(i) != "{" || editor.partner(i) < line.end) continue;
    const size_t keyword = editor.text(i - 1) == ")" ? editor.partner(i - 1) - 1 : i - 1;
    if (editor.is_any(keyword, {"if", "constexpr", "else", "for", "while"})) return i;
  }
  return function.end;
}

// The declaration that has the token `at`, in a namespace or in none.
Span declaration_around(const Editor& editor, size_t at) {
  size_t begin = 0;
  for (size_t i = 0; i < editor.size();) {
    const bool is_brace = editor.text(i) == "{";
    const bool opens_namespace = is_brace && (contains(editor, {begin, i}, {"namespace"}) ||
                                              editor.is_any(i - 1, {"\"C\"", "\"C++\""}));
    const size_t next = opens_namespace ? i + 1 : editor.next(i);
    const bool ends_function = is_brace && editor.is_any(i - 1, {")", "}", "const", "noexcept"}) &&
                               !editor.is_any(next, {";", ",", "{"});
    if (opens_namespace || ends_function || editor.is_any(i, {";", "}"})) {
      if (next > at) return {begin, next};
      begin = next;
    }
    i = next;
  }
  return {begin, editor.size()};
}

// Errs on the side of too many names, which only makes an error `unsupported`.
std::vector<std::string_view> names_declared(const Editor& editor, Span declaration) {
  std::vector<std::string_view> names;
  for (size_t i = declaration.begin; i < declaration.end; i = editor.next(i)) {
    if (editor.is_word(i) && editor.is_any(i + 1, {";", ",", "=", "[", "(", "{", ":"}))
      names.push_back(editor.text(i));
  }
  return names;
}

// Whether the declaration may run code when the program starts, as `Plan plan(64);` does.
bool may_run_at_start(const Editor& editor, const std::vector<FunctionDeclaration>& functions,
                      Span declaration) {
  for (const FunctionDeclaration& function : functions) {
    if (function.begin == declaration.begin &&
        (function.has_body || editor.is_word(function.parameters + 1)))
      return false;
  }
  if (editor.is_any(declaration.begin, {"struct", "class", "template", "typedef", "using"}))
    return false;
  return contains(editor, declaration, {"("});
}

// The program may run from another folder.
std::string absolute(const std::string& path) {
  std::array<char, PATH_MAX> here{};
  if (warpup::starts_with(path, "/") || getcwd(here.data(), here.size()) == nullptr) return path;
  return warpup::cat(here.data(), "/", path);
}

}  // namespace

bool LeftOutCode::leave_out(const Unsupported& use, std::string_view source) {
  const Tokens tokens = tokenize(source);
  const Editor editor(tokens);
  if (add(editor, find_functions(editor), use, use)) return true;
  refusal_ = use;
  return false;
}

bool LeftOutCode::leave_out_errors(std::string_view messages, std::string_view source) {
  const Tokens tokens = tokenize(source);
  const Editor editor(tokens);
  const std::vector<FunctionDeclaration> functions = find_functions(editor);
  const size_t before = parts_.size();
  std::set<size_t> explained;  // the first tokens of blocks and declarations
  const std::vector<CompileError> errors = errors_in(messages);
  for (size_t i = 0; before == 0 && i < errors.size(); ++i)
    first_errors_.emplace(errors[i].place.file, errors[i].place.line);
  for (const CompileError& error : errors) {
    const Span line = tokens_at(editor, error.place.file, error.place.line);
    const FunctionDeclaration* function = function_around(editor, functions, line);
    const size_t part = function != nullptr ? block_around(editor, *function, line)
                                            : declaration_around(editor, line.begin).begin;
    if (!explained.insert(part).second) continue;
    std::optional<Unsupported> cause = find_unsupported_name(error, editor, source);
    if (!cause) cause = dropped_name_at(editor, error.place);
    if (cause && add(editor, functions, error.place, *cause)) continue;
    // This error may only follow from the earlier ones, which the next try will show.
    if (!cause && parts_.size() > before) return true;
    const bool is_new = first_errors_.count({error.place.file, error.place.line}) == 0;
    refusal_ = !cause && is_new ? first_cause() : cause;
    return false;
  }
  return parts_.size() > before;
}

std::optional<Unsupported> LeftOutCode::first_cause() const {
  return parts_.empty() ? std::nullopt : std::optional(parts_.front().cause);
}

std::string LeftOutCode::without(std::string_view source) const {
  if (parts_.empty()) return std::string(source);
  const Tokens tokens = tokenize(source);
  Editor editor(tokens);
  const std::vector<FunctionDeclaration> functions = find_functions(editor);
  // What lies inside another part must be changed before it.
  std::map<size_t, const Unsupported*, std::greater<>> blocks;
  std::vector<Span> dropped;
  for (const Part& part : parts_) {
    const Span line = tokens_at(editor, part.file, part.line);
    if (line.begin == line.end) continue;  // The line is under an #if for the other side.
    const FunctionDeclaration* function = function_around(editor, functions, line);
    if (part.is_block && function != nullptr)
      blocks.emplace(block_around(editor, *function, line), &part.cause);
    else
      dropped.push_back(declaration_around(editor, line.begin));
  }
  for (const auto& [open, cause] : blocks) {
    editor.erase({open + 1, editor.partner(open)});
    editor.replace(
        open, warpup::cat("{ ::warpup_emu::unsupported(", quoted_literal(absolute(cause->file)),
                          ",", cause->line, ",", quoted_literal(cause->feature), ");"));
  }
  for (const Span& declaration : dropped) editor.erase(declaration);
  return editor.result();
}

// Returns false if the code at `place` is sure to run, or is left out already.
bool LeftOutCode::add(const Editor& editor, const std::vector<FunctionDeclaration>& functions,
                      const Unsupported& place, const Unsupported& cause) {
  const Span line = tokens_at(editor, place.file, place.line);
  bool is_programs = false;
  for (size_t i = line.begin; i < line.end; ++i) is_programs |= !editor.token(i).in_system_header;
  if (!is_programs) return false;
  const FunctionDeclaration* function = function_around(editor, functions, line);
  if (function != nullptr && editor.text(function->name) == "main" &&
      block_around(editor, *function, line) == function->end)
    return false;
  const auto was_tried = [&](bool is_block) {
    return std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) {
      return part.file == place.file && part.line == place.line && part.is_block == is_block;
    });
  };
  if (function != nullptr && !was_tried(true)) {
    parts_.push_back({place.file, place.line, cause, true});
    return true;
  }
  const Span declaration = declaration_around(editor, line.begin);
  const std::vector<std::string_view> names = names_declared(editor, declaration);
  if (was_tried(false) || may_run_at_start(editor, functions, declaration) ||
      std::count(names.begin(), names.end(), "main") != 0)
    return false;
  for (const std::string_view name : names) dropped_names_.emplace(name, cause);
  parts_.push_back({place.file, place.line, cause, false});
  return true;
}

std::optional<Unsupported> LeftOutCode::dropped_name_at(const Editor& editor,
                                                        const Unsupported& place) const {
  const Span line = tokens_at(editor, place.file, place.line);
  for (size_t i = line.begin; i < line.end; ++i) {
    const auto dropped = dropped_names_.find(editor.text(i));
    if (dropped != dropped_names_.end()) return dropped->second;
  }
  return std::nullopt;
}

}  // namespace warpup_emu
