// Joins a program's tokens to its assembly, to say on which side each of its functions may run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembly.hpp"
#include "functions.hpp"
#include "symbols.hpp"

namespace warpup_emu {

enum class ExecutionSpace {
  host,
  device,    // this includes the lambda that holds a kernel's body
  both,      // __host__ __device__
  inferred,  // the compiler wrote it, and it runs wherever its caller does
  trusted,   // anyone may call it, and what it does is not the program's business
};

enum class Origin { program, library, emulator };

struct MappedFunction {
  SymbolName name;
  ExecutionSpace space = ExecutionSpace::trusted;
  Origin origin = Origin::library;
  const AssembledFunction* code = nullptr;  // null if it is defined in another file
  bool is_kernel = false;
};

class ProgramMap {
 public:
  // `source` is preprocessed CUDA, and `assembly` is what the compiler made of its rewritten form.
  ProgramMap(std::string_view source, std::string_view assembly);
  ProgramMap(const ProgramMap&) = delete;
  ProgramMap& operator=(const ProgramMap&) = delete;

  const Editor& source() const { return editor_; }
  const Assembly& assembly() const { return assembly_; }
  const std::vector<FunctionDeclaration>& declarations() const { return declarations_; }
  std::vector<const FunctionDeclaration*> declarations_of(std::string_view name) const;

  const MappedFunction& function(std::string_view symbol);

  // The file's name as the tokens have it, or nothing if it has no tokens.
  std::string_view file_of(const SourceLine& line);
  Origin origin_of(std::string_view file) const;

  // Whether these tokens follow one another on a line of the program's own.
  bool line_has(const SourceLine& line, std::initializer_list<std::string_view> texts);

  // nvcc's --expt-relaxed-constexpr lets device code call any constexpr function. Set this first.
  bool allows_constexpr_calls = false;

 private:
  ExecutionSpace space_of_defined(std::string_view symbol, MappedFunction& function);
  ExecutionSpace space_of_undefined(std::string_view symbol, const SymbolName& name) const;
  ExecutionSpace space_of_lambda(std::string_view symbol, MappedFunction& lambda);
  bool is_mutable_device_lambda(const SourceLine& start);
  bool is_other_files_host_function(const SymbolName& name) const;
  bool is_constexpr(const MappedFunction& function);
  bool is_written_for_host(const MappedFunction& function);

  Tokens tokens_;
  Editor editor_;
  Assembly assembly_;
  std::vector<FunctionDeclaration> declarations_;
  std::multimap<std::string_view, const FunctionDeclaration*> by_name_;
  std::map<std::string_view, Origin> origins_;
  std::map<std::string_view, std::string_view> files_;
  std::multimap<std::pair<std::string_view, int>, size_t> tokens_by_line_;
  std::map<std::string_view, MappedFunction> functions_;
};

// Whether `word` is in a list that has a space before and after each entry.
bool is_listed(std::string_view word, std::string_view list);

}  // namespace warpup_emu
