#include "isolation.hpp"

#include "build_step.hpp"
#include "compiler_flags.hpp"
#include "redirects.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup_emu {

// Making symbols local stops the linker from swapping in a template of the same name: another
// stage's kernel for this one's, or an instrumented std::vector for the runtime's.
Isolated isolate(const Toolchain& toolchain, const std::vector<std::string>& objects,
                 const std::string& exported, const std::string& result) {
  const warpup::ScratchFolder scratch;
  const std::string merged = scratch.file("merged.o");
  const warpup::Finished joined = run_build_step(
      Arguments{"ld", "-r", "-d", "--force-group-allocation", "-o", merged} + objects);
  if (!joined.succeeded()) return {false, joined.output, ""};
  Redirects redirects =
      redirects_for(run_build_step({"nm", "--undefined-only", "--portability", merged}).output);
  if (!redirects.missing.empty())
    return {false, joined.output, "this OpenMP construct (" + redirects.missing + ")"};
  if (!toolchain.is_clang)  // runtime/hooks/sanitizer_calls.cpp says why
    redirects.objcopy_flags.emplace_back(
        "--redefine-sym=__ubsan_handle_type_mismatch_v1=warpup_emu_gnu_type_mismatch");
  const warpup::Finished copied =
      run_build_step(Arguments{"objcopy", "--wildcard", "--keep-global-symbol=" + exported} +
                     redirects.objcopy_flags + Arguments{merged, result});
  return {copied.succeeded(), joined.output + copied.output, ""};
}

void mark_as_checked(const std::string& object, const std::string& result) {
  const std::string text = object + ".text";
  write_build_file(text, kCheckedText);
  const warpup::Finished marked = run_build_step(
      {"objcopy", warpup::cat("--add-section=", kCheckedSection, "=", text), object, result});
  if (!marked.succeeded()) throw MachineTrouble("cannot write " + result + ": " + marked.output);
}

}  // namespace warpup_emu
