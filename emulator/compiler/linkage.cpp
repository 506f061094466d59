#include "linkage.hpp"

#include <algorithm>

#include "spaces.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// The name at `i`, after the namespaces or blocks that it is in.
std::string name_in_scope(const Editor& editor, size_t i) {
  std::string name(editor.text(i));
  for (--i; i < editor.size(); --i) {
    if (editor.text(i) == "}")
      i = editor.partner(i);
    else if (editor.text(i) == "{" && editor.text(i - 1) != "\"C\"")
      name += editor.is_word(i - 1) ? warpup::cat(" ", editor.text(i - 1)) : warpup::cat(" ", i);
  }
  return name;
}

// Whether the next mention of the name at `i` uses the variable, and does not declare it again.
bool is_used_next(const Editor& editor, size_t i) {
  size_t next = i + 1;
  while (next < editor.size() && editor.text(next) != editor.text(i)) ++next;
  if (next == editor.size()) return false;
  const std::vector<DeviceVariable> variables = find_device_variables(editor);
  return std::none_of(variables.begin(), variables.end(), [&](const DeviceVariable& variable) {
    return variable.name == next && name_in_scope(editor, next) == name_in_scope(editor, i);
  });
}

bool is_other_files_device_function(ProgramMap& program, std::string_view symbol) {
  const auto declared = program.declarations_of(program.function(symbol).name.last);
  return std::any_of(declared.begin(), declared.end(), [&](const FunctionDeclaration* each) {
    return !each->has_body && has_specifier(program.source(), *each, "__device__") &&
           program.origin_of(program.source().token(each->name).file) == Origin::program;
  });
}

}  // namespace

// The reference comes as late as it can, since only the definition may have the size.
bool ExternVariables::needs_reference(size_t name, bool is_only_declared) {
  if (!is_only_declared)
    return referenced_.empty() || referenced_.count(name_in_scope(editor_, name)) == 0;
  return is_used_next(editor_, name) && referenced_.insert(name_in_scope(editor_, name)).second;
}

std::string exported_size(const std::string& name) {
  return warpup::cat(" extern const size_t ", kInitialValuePrefix, name,
                     "_bytes __attribute__((unused)) = sizeof ", kInitialValuePrefix, name, ";");
}

std::string reference_with_no_size(const std::string& name, const std::string& placement) {
  const std::string initial = warpup::cat(kInitialValuePrefix, name);
  return warpup::cat(" extern const size_t ", initial, "_bytes; static thread_local auto& ", name,
                     " = ::warpup_emu::variable(", quoted_literal(name), ", ", initial,
                     ", ::warpup_emu::Placement::", placement, ", ", initial, "_bytes);");
}

std::string with_own_variables(std::string_view source, std::string& warnings) {
  const Tokens tokens = tokenize(source);
  Editor editor(tokens);
  for (const DeviceVariable& variable : find_device_variables(editor)) {
    const bool has_no_size = editor.text(variable.name + 2) == "]";
    if (variable.extern_word == Editor::kNone || variable.is_immutable || has_no_size) continue;
    editor.erase({variable.extern_word, variable.extern_word + 1});
    const Token& name = editor.token(variable.name);
    warnings +=
        warpup::cat(warpup::display_path(unescape_file_name(name.file)), ":", name.line,
                    ": warning: without -rdc=true, nvcc ignores this `extern` and gives each "
                    "file a `",
                    name.text, "` of its own\n");
  }
  return editor.result();
}

std::vector<Rejection> check_device_code_alone(ProgramMap& program) {
  std::vector<Rejection> rejections = check_device_code(program);
  std::vector<const MappedFunction*> reached;
  for (const auto& [symbol, code] : program.assembly().functions) {
    if (program.origin_of(program.file_of(code.start)) != Origin::program) continue;
    const MappedFunction& function = program.function(symbol);
    if (function.is_kernel && function.space == ExecutionSpace::device)
      reached.push_back(&function);
  }
  for (size_t i = 0; i < reached.size(); ++i) {
    for (const SymbolUse& use : reached[i]->code->uses) {
      if (!use.is_call) continue;
      const MappedFunction& callee = program.function(use.symbol);
      if (callee.origin == Origin::program &&
          std::count(reached.begin(), reached.end(), &callee) == 0)
        reached.push_back(&callee);
      if (callee.code != nullptr || !is_other_files_device_function(program, use.symbol)) continue;
      rejections.push_back(
          {unescape_file_name(program.file_of(use.at)), use.at.line,
           warpup::cat("device code calls `", callee.name.qualified,
                       "`, which this file does not define"),
           "to call a __device__ function of another file, compile both files with -rdc=true (in "
           "CMake, set CUDA_SEPARABLE_COMPILATION); or define the function in a header"});
    }
  }
  return rejections;
}

std::string with_c_linkage(std::string_view source) {
  const Tokens tokens = tokenize(source);
  Editor editor(tokens);
  // What a system header's macro expands to counts as a system header, so this goes by the file.
  std::set<std::string_view> own_files;
  for (const Token& token : tokens.list) {
    if (!token.in_system_header) own_files.insert(token.file);
  }
  bool is_inside = false;
  for (size_t i = 0; i < editor.size(); i = editor.next(i)) {
    const bool is_own = own_files.count(editor.token(i).file) != 0;
    if (is_own != is_inside) editor.insert_before(i, is_own ? "extern \"C\" { " : "} ");
    is_inside = is_own;
  }
  return editor.result() + (is_inside ? "}\n" : "");
}

}  // namespace warpup_emu
