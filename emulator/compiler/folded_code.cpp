// Finds device code that nvcc rejects and that leaves no trace in the assembly, because even at -O0
// the compiler works out its value or drops its branch. Names are all there is to go by here, so a
// name that could mean anything else is let through.

#include <algorithm>
#include <map>

#include "rewriter.hpp"
#include "space_messages.hpp"
#include "spaces.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

using warpup::cat;

class FoldedCodeCheck {
 public:
  explicit FoldedCodeCheck(ProgramMap& program) : program_(program), source_(program.source()) {
    for (size_t i = 0; i < source_.size(); ++i) {
      if (source_.is_word(i) && !source_.token(i).in_system_header)
        mentions_[source_.text(i)].push_back(i);
    }
    for (const auto& [symbol, variable] : program.assembly().variables) {
      if (variable.is_read_only && warpup::starts_with(symbol, "_ZL"))
        note_constant(SymbolName(symbol).last);
    }
    for (const DeviceVariable& variable : find_device_variables(source_))
      host_constants_.erase(source_.text(variable.name));
  }

  std::vector<Rejection> run() {
    for (const FunctionDeclaration& function : program_.declarations()) {
      if (program_.origin_of(source_.token(function.name).file) == Origin::program) check(function);
    }
    return std::move(rejections_);
  }

 private:
  void reject(size_t i, std::string message, std::string help) {
    const Token& token = source_.token(i);
    rejections_.push_back(
        {unescape_file_name(token.file), token.line, std::move(message), std::move(help)});
  }

  bool statement_has(size_t i, std::initializer_list<std::string_view> words) const {
    for (; i < source_.size() && !source_.is_any(i, {";", "{", "}"}); --i) {
      if (source_.is_any(i, words)) return true;
    }
    return false;
  }

  bool is_in_parentheses(size_t i) const {
    while (i < source_.size() && !source_.is_any(i, {";", ")"})) i = source_.next(i);
    return source_.text(i) == ")";
  }

  bool is_programs_function(std::string_view name) const {
    const auto declared = program_.declarations_of(name);
    return std::any_of(declared.begin(), declared.end(), [&](const FunctionDeclaration* each) {
      return program_.origin_of(source_.token(each->name).file) == Origin::program;
    });
  }

  // Device code cannot use a constant array of the host's, or a constant that <math.h> computes.
  void note_constant(const std::string& name) {
    const auto found = mentions_.find(name);
    if (found == mentions_.end()) return;
    const size_t declared = found->second.front();
    if (source_.text(declared + 1) == "[") host_constants_[found->first] = kHelpForHostTable;
    if (source_.text(declared + 1) != "=") return;
    for (size_t i = declared; i < source_.size() && !source_.is_any(i, {";", ","}); ++i) {
      if (is_listed(
              source_.text(i),
              " sqrt sqrtf acos acosf atan atanf exp expf log logf pow powf sin sinf cos cosf ") &&
          source_.text(i + 1) == "(" && !is_programs_function(source_.text(i)))
        host_constants_[found->first] =
            "a math function does not give a constant; write the number out, or compute it in the "
            "device code";
    }
  }

  void check(const FunctionDeclaration& function) {
    const auto has = [&](const char* word) { return has_specifier(source_, function, word); };
    if (function.is_member && has("__global__")) {
      reject(function.name,
             cat("the kernel `", source_.text(function.name), "` is a member of a class"),
             "define the kernel outside the class, and pass it the object");
    }
    if (!function.has_body || has("__host__") || (!has("__device__") && !has("__global__"))) return;
    const MappedFunction* compiled = compiled_form(function);
    if (compiled == nullptr) return;
    for (size_t i = function.end; i < source_.partner(function.end); ++i) {
      if (source_.text(i) == "if" && source_.text(i + 1) == "constexpr") return;
      if (source_.is_any(i - 1, {"sizeof", "decltype", "noexcept"})) i = source_.next(i);
      if (!source_.is_word(i) || source_.is_any(i - 1, {".", "->"})) continue;
      if (source_.text(i) == "try") {
        reject(i, cat(described(*compiled), " has a `try`, and device code has no exceptions"),
               "remove the try and its catch");
      }
      check_call(function, *compiled, i);
      check_constant(function, *compiled, i);
    }
  }

  // It is null for a template or an inline function that nothing uses, which nvcc ignores too.
  const MappedFunction* compiled_form(const FunctionDeclaration& function) {
    for (const auto& [symbol, code] : program_.assembly().functions) {
      if (code.alignment < kDeviceAlignment ||
          code.start.line < source_.token(function.begin).line ||
          code.start.line > source_.token(function.end).line ||
          program_.file_of(code.start) != source_.token(function.name).file)
        continue;
      const MappedFunction& mapped = program_.function(symbol);
      if (mapped.name.last == source_.text(function.name)) return &mapped;
    }
    return nullptr;
  }

  void check_call(const FunctionDeclaration& function, const MappedFunction& caller, size_t i) {
    const std::string word(source_.text(i));
    if (program_.allows_constexpr_calls && is_listed(word, " numeric_limits min max clamp "))
      return;
    // cuda::std has these names too, for device code.
    const bool is_cudas =
        source_.text(i - 2) == "std" ? source_.text(i - 4) == "cuda" : mentions_.count("cuda") != 0;
    if (is_cudas && is_listed(word, " numeric_limits min max clamp ")) return;
    std::string callee;
    if (word == "numeric_limits") {
      size_t close = i;
      while (close < source_.size() && !source_.is_any(close, {";", ">"})) ++close;
      if (source_.text(close + 1) == "::" && source_.text(close + 3) == "(")
        callee = cat("std::numeric_limits::", source_.text(close + 2));
    } else if (source_.text(i - 2) == "std" && source_.is_any(i, {"min", "max", "clamp"}) &&
               source_.is_any(i + 1, {"(", "<"})) {
      callee = "std::" + word;
    } else if (source_.text(i - 2) == "std" && source_.is_any(i, {"cout", "cerr"})) {
      callee = "std::ostream::operator<<";
    } else if (calls_own_host_function(function, i)) {
      const size_t declared = program_.declarations_of(word).front()->name;
      reject(i, host_call_message(caller, cat("`", word, "`")),
             help_for_own(word, source_.token(declared).line));
    }
    if (!callee.empty())
      reject(i, host_call_message(caller, cat("`", callee, "`")), help_for_library(callee, word));
  }

  bool calls_own_host_function(const FunctionDeclaration& function, size_t i) {
    if (source_.text(i + 1) != "(" || source_.text(i) == "operator") return false;
    const auto declared = program_.declarations_of(source_.text(i));
    const auto is_for_host = [&](const FunctionDeclaration* each) {
      const auto has = [&](const char* word) { return has_specifier(source_, *each, word); };
      return program_.origin_of(source_.token(each->name).file) == Origin::program &&
             !has("__device__") && !has("__global__") && !each->is_member &&
             !(program_.allows_constexpr_calls && has("constexpr"));
    };
    // A variable may have the name too, as in `Scale scale(2);`.
    const auto is_no_variable = [&](size_t each) {
      const bool is_inside = each > function.end && each < source_.partner(function.end);
      const bool follows_type =
          source_.is_any(each - 1, {">", ",", "&"}) ||
          (source_.is_word(each - 1) && !source_.is_any(each - 1, {"return", "else"}));
      return source_.text(each + 1) == "(" && !(is_inside && follows_type);
    };
    const std::vector<size_t>& mentions = mentions_[source_.text(i)];
    return std::any_of(declared.begin(), declared.end(),
                       [](const auto* each) { return each->has_body; }) &&
           std::all_of(declared.begin(), declared.end(), is_for_host) &&
           std::all_of(mentions.begin(), mentions.end(), is_no_variable);
  }

  void check_constant(const FunctionDeclaration& function, const MappedFunction& user, size_t i) {
    const auto constant = host_constants_.find(source_.text(i));
    if (constant == host_constants_.end() || !user.name.owner.empty()) return;
    // nvcc too works out an element that is needed as a constant.
    const bool is_array = constant->second == kHelpForHostTable;
    if (is_array &&
        (source_.text(i + 1) != "[" ||
         statement_has(i, {"const", "constexpr", "static_assert", "__shared__", "case"}) ||
         source_.is_any(i - 1, {"<", "["})))
      return;
    const auto may_declare_it = [&](size_t each) {
      if (each < function.begin || each > source_.partner(function.end)) return false;
      return each < function.end || source_.text(each + 1) == "=" ||
             (source_.is_word(each - 1) && source_.text(each - 1) != "return") ||
             (source_.text(each - 1) == "," && !is_in_parentheses(each)) ||
             source_.is_any(source_.next(each + 1), {"=", "{"});
    };
    const std::vector<size_t>& mentions = mentions_[source_.text(i)];
    if (std::none_of(mentions.begin(), mentions.end(), may_declare_it))
      reject(i, host_variable_message(user, std::string(source_.text(i))), constant->second);
  }

  ProgramMap& program_;
  const Editor& source_;
  std::map<std::string_view, std::vector<size_t>> mentions_;
  std::map<std::string_view, std::string> host_constants_;  // with the help for each
  std::vector<Rejection> rejections_;
};

}  // namespace

std::vector<Rejection> check_folded_code(ProgramMap& program) {
  return FoldedCodeCheck(program).run();
}

}  // namespace warpup_emu
