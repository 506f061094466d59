// Plants the checks that emulator/runtime/checks/invalid_cuda.cpp makes at run time.

#include <set>

#include "spaces.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// Whether this call could go to the wrong side without nvcc refusing it.
bool is_let_through(const MappedFunction& caller, const MappedFunction& callee) {
  const bool runs_on_both = caller.space == ExecutionSpace::both;
  if (callee.space == ExecutionSpace::host) return runs_on_both;
  const bool is_host_library =
      caller.space == ExecutionSpace::host && caller.origin == Origin::library;
  return callee.space == ExecutionSpace::device && callee.origin == Origin::program &&
         (runs_on_both || is_host_library);
}

// Thrust calls a program's functions on whichever side the data is.
void add_device_functors(ProgramMap& program, const AssembledFunction& code,
                         std::set<const MappedFunction*>& checked) {
  for (const SymbolUse& use : code.uses) {
    if (!use.is_call || program.assembly().functions.count(use.symbol) == 0) continue;
    const MappedFunction& callee = program.function(use.symbol);
    if (callee.space == ExecutionSpace::device && callee.origin == Origin::program)
      checked.insert(&callee);
  }
}

std::set<const MappedFunction*> functions_to_check(ProgramMap& program) {
  std::set<const MappedFunction*> checked, spared;
  for (const auto& [symbol, code] : program.assembly().functions) {
    const std::string_view file = program.file_of(code.start);
    if (file.find("/warpup_emu/thrust/") != file.npos) add_device_functors(program, code, checked);
    if (program.origin_of(file) == Origin::emulator) continue;
    const MappedFunction& caller = program.function(symbol);
    if (caller.space == ExecutionSpace::host && caller.origin == Origin::program)
      checked.insert(&caller);
    for (const SymbolUse& use : code.uses) {
      if (program.assembly().functions.count(use.symbol) == 0) continue;
      const MappedFunction& callee = program.function(use.symbol);
      if (caller.space != ExecutionSpace::host && is_emulators_own_call(program, use, callee.name))
        spared.insert(&callee);
      if (is_let_through(caller, callee)) checked.insert(&callee);
    }
  }
  for (const MappedFunction* function : spared) checked.erase(function);
  return checked;
}

}  // namespace

std::string with_side_checks(ProgramMap& program, std::string_view assembly) {
  std::map<const char*, const MappedFunction*> checked;  // in the order of the assembly
  for (const MappedFunction* function : functions_to_check(program)) {
    if (!function->code->first_step.empty() && !function->name.is_copy_constructor())
      checked[function->code->first_step.data()] = function;
  }
  // No register holds a value across the call of the first step, so a second call there is safe.
  std::string result;
  const char* copied = assembly.data();
  for (const auto& [position, function] : checked) {
    std::string call(function->code->first_step);
    warpup::replace_all(call, std::string(kStepHook),
                        function->space == ExecutionSpace::host ? "warpup_emu_require_host"
                                                                : "warpup_emu_require_device");
    result.append(copied, position).append(call).append("\n");
    copied = position;
  }
  return result.append(copied, assembly.data() + assembly.size());
}

}  // namespace warpup_emu
