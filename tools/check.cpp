#include "tools/check.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <future>

#include "common/core/program.hpp"
#include "emulator/compiler/build_step.hpp"
#include "emulator/compiler/driver.hpp"
#include "emulator/compiler/encoding.hpp"
#include "emulator/compiler/nvcc.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/output_file.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"

namespace warpup {
namespace {

void require_source(const CheckRequest& request) {
  const std::optional<std::string> text = read_file(request.file);
  if (!text)
    throw Refusal(kBadUsage, cat("cannot read '", request.file, "': ", std::strerror(errno), "."));
  if (warpup_emu::is_utf16(*text)) {
    throw Refusal(kBadUsage,
                  cat("'", request.file,
                      "' is saved as UTF-16, which compilers do not read; save it as UTF-8."));
  }
  if (text->find('\0') != std::string::npos)
    throw Refusal(kBadUsage, cat("'", request.file, "' is not a text file; give the .cu source."));
}

warpup_emu::CompileJob job_for(const CheckRequest& request, const std::string& object) {
  warpup_emu::CompileJob job;
  job.source = request.file.find_first_of("-@") == 0 ? "./" + request.file : request.file;
  job.object = object;
  job.leaves_out_unsupported = true;
  // The checkout comes last, for programs that began as an exercise and use its CUDA_CHECK.
  job.flags = {"-std=" + request.standard, "-Wuninitialized", "-Wreturn-type",          "-Wformat",
               "-Wunused-value",           "-Waddress",       "-idirafter" + kit_root()};
  for (const std::string& folder : request.include_folders) job.flags.push_back("-I" + folder);
  for (const std::string& definition : request.definitions) job.flags.push_back("-D" + definition);
  return job;
}

// A package's libraries come from another machine. If they do not link even with an empty program,
// the user's is not to blame.
void require_fit(const std::string& compiler, const Libraries& libraries,
                 const ScratchFolder& scratch) {
  const std::string source = scratch.file("empty.cpp");
  if (!write_file(source, "int main() {}\n")) return;
  if (run({{compiler, source, "-Wl,--whole-archive", libraries.runtime, "-Wl,--no-whole-archive",
            libraries.support, "-pthread", "-o", scratch.file("empty")}})
          .succeeded())
    return;
  throw Refusal(
      kCannotRun,
      cat("'", compiler,
          "' cannot link this package's emulator, which was built with version " __VERSION__
          ". Set CXX to a compiler as new as that, or build from the source archive."));
}

warpup_emu::NvccJob nvcc_job_for(const CheckRequest& request, bool includes_host_code) {
  return {request.file,      find_toolchain().compiler, kit_root(),
          request.standard,  request.include_folders,   request.definitions,
          includes_host_code};
}

// Prints them, and returns whether there were any.
bool report_rejections(const std::vector<warpup_emu::Rejection>& rejections) {
  for (const warpup_emu::Rejection& rejection : rejections)
    std::fputs(describe(rejection).c_str(), stderr);
  if (rejections.empty()) return false;
  std::fprintf(stderr, "warpup: %s, so nvcc would not compile this program\n",
               counted(rejections.size(), "fault").c_str());
  return true;
}

// Whether the emulator, and not the program, is why it did not compile. A static assertion is one
// that the emulator's headers make on purpose.
bool is_valid_cuda(const CheckRequest& request, const std::string& messages,
                   const std::shared_future<warpup_emu::NvccOpinion>& on_device_code) {
  if (messages.find("static assertion") != std::string::npos ||
      messages.find("static_assert") != std::string::npos || !on_device_code.get().accepts)
    return false;
  warpup_emu::NvccJob whole = nvcc_job_for(request, true);
  whole.runs_host_compiler = true;
  return ask_nvcc(whole).accepts;
}

int build(const CheckRequest& request, const ScratchFolder& scratch, const std::string& program,
          const std::shared_future<warpup_emu::NvccOpinion>& asked) {
  const warpup_emu::Toolchain toolchain = find_toolchain();
  const Libraries libraries = find_libraries();
  const warpup_emu::CompileJob job = job_for(request, scratch.file("program.o"));
  const warpup_emu::Compiled compiled = compile(toolchain, job);
  const auto refuse = [](const std::optional<warpup_emu::Unsupported>& lacking) {
    std::fputs(cat(display_path(lacking->file), lacking->line > 0 ? cat(":", lacking->line) : "",
                   ": error: unsupported: the emulator does not have ", lacking->feature,
                   "\nhelp: ", display_path(kit_root() + "/docs/emulator.md"),
                   " lists what is supported\n")
                   .c_str(),
               stderr);
    return kCannotRun;
  };
  if (compiled.unsupported) return refuse(compiled.unsupported);
  std::fputs(compiled.messages.c_str(), stderr);
  if (report_rejections(compiled.rejections)) return kWrong;
  if (!compiled.succeeded) {
    if (!is_valid_cuda(request, compiled.messages, asked)) return kWrong;
    std::fputs(cat(display_path(request.file),
                   ": error: unsupported: nvcc compiles this program, so the messages above show "
                   "something that the emulator lacks\n")
                   .c_str(),
               stderr);
    return kCannotRun;
  }

  const Finished linked =
      warpup_emu::run_build_step({toolchain.compiler, job.object, libraries.runtime,
                                  libraries.support, "-pthread", "-o", program});
  if (linked.succeeded()) return kPassed;
  if (compiled.left_out) return refuse(compiled.left_out);
  if (is_packaged()) require_fit(toolchain.compiler, libraries, scratch);
  if (linked.output.find("undefined reference to `main'") != std::string::npos) {
    throw Refusal(kBadUsage, cat("'", request.file,
                                 "' has no main(). A lesson's exercise is checked by its lesson, "
                                 "as in `make lesson05`."));
  }
  std::fputs(
      cat(linked.output,
          "help: the whole program must be in this one file and the headers that it includes\n")
          .c_str(),
      stderr);
  return kWrong;
}

// The program is linked elsewhere first, because a linker that fails removes its output.
void keep(const std::string& program, const std::string& path) {
  const std::optional<std::string> content = read_file(program);
  if (!content) throw Refusal(kCannotRun, cat("cannot read ", program, "."));
  if (const auto problem = OutputFile(path, OutputKind::checked_program).write(*content))
    throw Refusal(kCannotRun, *problem);
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored))
    fs::permissions(path, fs::status(program).permissions(), ignored);
}

int run_checked(const CheckRequest& request, const std::string& program,
                const std::string& registers) {
  Command command{{program}, {cat(warpup_emu::kRegistersVariable, "=", registers)}, false};
  command.arguments.insert(command.arguments.end(), request.arguments.begin(),
                           request.arguments.end());
  if (request.shows_counters) command.extra_environment.emplace_back("WARPUP_EMU_COUNTERS=1");
  const Finished finished = run(command);
  if (!finished.started)
    throw Refusal(kCannotRun,
                  "cannot run programs in the temporary folder; set TMPDIR to another.");
  // The runtime turns the program's own exit code into 1, so 127 is the loader's.
  if (finished.exit_code == 127)
    throw Refusal(kCannotRun, "there is no verdict, because the program could not be loaded.");
  if (finished.signal == 0) return finished.exit_code;
  if (finished.signal == SIGINT)
    throw Refusal(kCannotRun, "there is no verdict, because the check was interrupted.");
  if (!is_crash(finished.signal)) {
    throw Refusal(kCannotRun,
                  cat("there is no verdict, because the program was stopped from outside (",
                      strsignal(finished.signal),
                      "). Linux does that when memory runs out, or when a program passes a limit "
                      "that `ulimit -a` shows. Close other programs, or check a smaller size."));
  }
  std::fprintf(stderr, "warpup: the program was ended by a signal (%s)\n",
               strsignal(finished.signal));
  return kWrong;
}

}  // namespace

int check_file(const CheckRequest& request) try {
  require_source(request);
  if (!request.kept_program.empty()) {
    if (const auto problem = why_not_to_write(request.kept_program, OutputKind::checked_program))
      throw Refusal(kBadUsage, *problem);
  }
  const ScratchFolder scratch;
  // Ctrl-C ends the child, and this process lives to clean up. A file too large is a failed write.
  for (const int signal : {SIGINT, SIGXFSZ}) std::signal(signal, [](int) {});

  // nvcc takes about as long for the device code as the emulator's build, so the two run together.
  const std::shared_future<warpup_emu::NvccOpinion> asked =
      std::async(std::launch::async | std::launch::deferred, warpup_emu::ask_nvcc,
                 nvcc_job_for(request, false));
  const std::string program = scratch.file("program");
  if (const int status = build(request, scratch, program, asked); status != kPassed) return status;
  const warpup_emu::NvccOpinion& opinion = asked.get();
  if (report_rejections(opinion.rejections)) return kWrong;
  std::fputs(opinion.note.c_str(), stderr);
  if (!request.kept_program.empty()) {
    keep(program, request.kept_program);
    return kPassed;
  }

  const int status = run_checked(request, program, registers_setting(opinion, program));
  if (status != kPassed || !opinion.note.empty()) return status;
  // Only a program that is right so far waits for nvcc to read its host code.
  return report_rejections(ask_nvcc(nvcc_job_for(request, true)).rejections) ? kWrong : kPassed;
} catch (const warpup_emu::MachineTrouble& trouble) {
  throw Refusal(kCannotRun, trouble.what());
} catch (const std::bad_alloc&) {
  throw Refusal(kCannotRun, warpup_emu::kOwnMemoryRanOut);
}

}  // namespace warpup
