#include "driver.hpp"

#include "build_step.hpp"
#include "encoding.hpp"
#include "host_branches.hpp"
#include "precompiled_headers.hpp"
#include "probes.hpp"
#include "redirects.hpp"
#include "removed_names.hpp"
#include "spaces.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "unsupported.hpp"

namespace warpup_emu {
namespace {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

// Runs one step of the build, and keeps what it printed.
bool step(const Arguments& arguments, Compiled& compiled) {
  const warpup::Finished finished = run_build_step(arguments);
  compiled.messages += finished.output;
  return finished.succeeded();
}

Arguments preprocessor_flags(const Toolchain& toolchain, const CompileJob& job) {
  Arguments flags = {"-E", "-x", "c++", "-U_FORTIFY_SOURCE"};
  flags =
      flags + Arguments{"-isystem", toolchain.include_directory, "-include", "warpup_emu/locals.h"};
  if (!job.dependency_file.empty())
    flags = flags + Arguments{"-MD", "-MF", job.dependency_file, "-MQ", job.object};
  if (!job.is_cuda) return flags;

  return flags + Arguments{"-D__CUDACC__",
                           "-D__NVCC__",
                           "-D__CUDACC_VER_MAJOR__=13",
                           "-D__CUDACC_VER_MINOR__=0",
                           "-include",
                           "cuda_runtime.h"};
}

// The sanitizers only plant calls: the runtime library stands in for their own. From -O1 on,
// accesses would merge or vanish.
Arguments instrumentation_flags(const Toolchain& toolchain) {
  Arguments both = {"-O0",
                    "-g1",
                    "-gdwarf-4",
                    "-fsanitize=thread,alignment,signed-integer-overflow,shift-exponent",
                    "-fsanitize-coverage=trace-pc,trace-cmp",
                    "-fno-builtin-printf",
                    "-fno-builtin-fprintf",
                    "-Wno-narrowing",
                    "-Wno-attributes"};
  // So that an unset local is never 0 by luck.
  if (toolchain.is_clang || toolchain.version >= 12)
    both.emplace_back("-ftrivial-auto-var-init=pattern");
  if (toolchain.is_clang) {
    return both + Arguments{"-fsanitize=array-bounds",
                            "-fsanitize-coverage=no-prune",
                            "-mllvm",
                            "-tsan-instrument-read-before-write",
                            "-mllvm",
                            "-tsan-distinguish-volatile",
                            "-Wno-unused-command-line-argument",
                            "-Wno-gnu-line-marker",
                            "-Wno-unknown-warning-option",
                            "-Werror=unicode-whitespace",  // as a pasted space is for nvcc
                            "-Wno-pass-failed",
                            "-Wno-c++2b-extensions",
                            "-Wno-parentheses-equality"};
  }
  // Without -fno-elide-constructors, g++ plants no call for a struct that a function takes or
  // returns.
  return both + Arguments{"-fsanitize=bounds", "--param=tsan-distinguish-volatile=1",
                          "-fno-elide-constructors", "-fno-gnu-unique"};
}

// Making symbols local stops the linker from swapping in a template of the same name: another
// stage's kernel for this one's, or an instrumented std::vector for the runtime's.
bool isolate(const Toolchain& toolchain, const std::string& instrumented, const CompileJob& job,
             const warpup::ScratchFolder& scratch, Compiled& compiled) {
  const std::string merged = scratch.file("merged.o");
  if (!step({"ld", "-r", "-d", "--force-group-allocation", instrumented, "-o", merged}, compiled))
    return false;
  Redirects redirects =
      redirects_for(run_build_step({"nm", "--undefined-only", "--portability", merged}).output);
  if (!redirects.missing.empty()) {
    compiled.unsupported = {job.source, 0, "this OpenMP construct (" + redirects.missing + ")"};
    return false;
  }
  if (!toolchain.is_clang)  // runtime/hooks/sanitizer_calls.cpp says why
    redirects.objcopy_flags.emplace_back(
        "--redefine-sym=__ubsan_handle_type_mismatch_v1=warpup_emu_gnu_type_mismatch");
  return step(Arguments{"objcopy", "--wildcard", "--keep-global-symbol=" + job.exported} +
                  redirects.objcopy_flags + Arguments{merged, job.object},
              compiled);
}

std::string contents_of(const std::string& path) {
  std::optional<std::string> text = warpup::read_file(path);
  if (!text) throw MachineTrouble("cannot read " + path + ", which the compiler has just written.");
  return std::move(*text);
}

// One file's way from source to an instrumented object.
class Build {
 public:
  Build(const Toolchain& toolchain, const CompileJob& job)
      : toolchain_(toolchain),
        job_(job),
        compiler_(Arguments{toolchain.compiler, "-std=c++17"} + job.flags +
                  Arguments{job.is_cuda ? "-Wno-unknown-pragmas" : "-fopenmp"}) {}

  Compiled run() {
    compiled_.succeeded = (job_.is_cuda ? compile_cuda() : compile_openmp()) &&
                          isolate(toolchain_, instrumented_, job_, scratch_, compiled_);
    // A file in UTF-16 with no byte order mark draws only warnings.
    const bool has_failed =
        !compiled_.succeeded && !compiled_.unsupported && compiled_.rejections.empty();
    if (has_failed || compiled_.messages.find("null character") != std::string::npos) {
      if (const auto explanation = explain_unreadable_text(compiled_.messages, source_))
        return {false, *explanation, {}, {}};
    }
    if (!has_failed) compiled_.messages = with_removed_names_explained(compiled_.messages);
    return compiled_;
  }

 private:
  Arguments preprocessor() const {
    return compiler_ + preprocessor_flags(toolchain_, job_) +
           Arguments{job_.source, "-o", preprocessed_};
  }

  bool compile_openmp() {
    if (!step(preprocessor(), compiled_)) return false;
    source_ = contents_of(preprocessed_);
    return instrument_with_probes(source_);
  }

  bool compile_cuda() {
    if (!step(preprocessor() + Arguments{"-D__CUDA_ARCH__=800"}, compiled_)) {
      compiled_.unsupported = find_unsupported_in_messages(compiled_.messages);
      return false;
    }
    source_ = contents_of(preprocessed_);
    std::optional<std::string> for_host;
    if (tests_architecture(source_) && run_build_step(preprocessor()).succeeded())
      for_host = contents_of(preprocessed_);
    const std::string merged = for_host ? merge_host_branches(source_, *for_host) : source_;
    if (!instrument_with_probes(merged)) return false;

    const std::string assembly = contents_of(assembly_file_);
    ProgramMap program(merged, assembly);
    // A helper that lacks its __device__ breaks the rules of both sides, and is reported once.
    const bool is_accepted =
        (for_host
             ? obeys_alone(source_, check_device_code) && obeys_alone(*for_host, check_host_code)
             : obeys(program, check_device_code) && obeys(program, check_host_code)) &&
        obeys(program, check_device_variables);
    if (!is_accepted) return false;
    write_build_file(assembly_file_, with_side_checks(program, assembly));
    return step({toolchain_.compiler, "-c", assembly_file_, "-o", instrumented_}, compiled_);
  }

  // Makes assembly of CUDA, and an object of C++. The check of array sizes is there only for the
  // call that it plants, which shows where a size is not a constant.
  bool instrument(const std::string& code, Compiled& result) {
    const Rewritten rewritten = job_.is_cuda ? rewrite(code) : Rewritten{code, {}};
    result.unsupported = rewritten.unsupported;
    if (result.unsupported) return false;
    const Arguments compiler = compiler_ + instrumentation_flags(toolchain_) +
                               Arguments{job_.is_cuda ? "-fsanitize=vla-bound" : "-c"};
    if (job_.precompiles_headers) precompile_headers(rewritten.code, compiler);
    const Arguments command =
        compiler + (job_.is_cuda ? Arguments{preprocessed_, "-S", "-o", assembly_file_}
                                 : Arguments{preprocessed_, "-o", instrumented_});
    if (compiles_with_precompiled_headers(command, rewritten.code)) return true;
    write_build_file(preprocessed_, rewritten.code);
    if (step(command, result)) return true;
    result.unsupported = find_unsupported_in_messages(result.messages, code);
    return false;
  }

  // Only a silent success counts, so no message ever depends on the precompiled headers.
  bool compiles_with_precompiled_headers(const Arguments& command, const std::string& code) {
    const std::optional<std::string> shorter = with_precompiled_headers(code);
    if (!shorter) return false;
    write_build_file(preprocessed_, *shorter);
    const warpup::Finished finished = run_build_step(command);
    return finished.succeeded() && finished.output.empty();
  }

  // The compiler's errors must be about the user's own code, so they come from a try with no
  // probes.
  bool instrument_with_probes(const std::string& code) {
    const std::string probed = add_probes(code);
    Compiled with_probes = compiled_;
    if (probed == code || !instrument(probed, with_probes)) return instrument(code, compiled_);
    compiled_ = with_probes;
    return true;
  }

  using Rules = std::vector<Rejection> (*)(ProgramMap&);

  bool obeys(ProgramMap& program, Rules rules) {
    compiled_.rejections = one_for_each_line(rules(program));
    return compiled_.rejections.empty();
  }

  // Checks the source as one side sees it. Its warnings have been shown already.
  bool obeys_alone(const std::string& source, Rules rules) {
    if (Compiled ignored; !instrument(source, ignored)) return true;
    const std::string assembly = contents_of(assembly_file_);
    ProgramMap program(source, assembly);
    return obeys(program, rules);
  }

  const Toolchain& toolchain_;
  const CompileJob& job_;
  const Arguments compiler_;
  const warpup::ScratchFolder scratch_;
  const std::string preprocessed_ = scratch_.file("source.ii");
  const std::string assembly_file_ = scratch_.file("source.s");
  const std::string instrumented_ = scratch_.file("instrumented.o");
  std::string source_;  // preprocessed, as the device sees it
  Compiled compiled_;
};

}  // namespace

Compiled compile(const Toolchain& toolchain, const CompileJob& job) {
  return Build(toolchain, job).run();
}

}  // namespace warpup_emu
