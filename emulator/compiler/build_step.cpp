#include "build_step.hpp"

#include <cerrno>
#include <cstring>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

constexpr int kBuildStepSeconds = 600;

struct Symptom {
  const char* words;  // of g++, clang, binutils or the loader
  const char* cause;
};

constexpr const char* kNoMemory = "ran out of memory";
constexpr const char* kNoDisk = "ran out of disk space";
constexpr const char* kKilled = "was killed, which Linux does when memory runs out";

constexpr Symptom kSymptoms[] = {
    {"No space left on device", kNoDisk},
    {"Disk quota exceeded", kNoDisk},
    {"File size limit exceeded", kNoDisk},
    {"File too large", kNoDisk},
    {"CPU time limit exceeded", "ran out of time"},
    {"out of memory", kNoMemory},
    {"memory exhausted", kNoMemory},
    {"Cannot allocate memory", kNoMemory},
    {"std::bad_alloc", kNoMemory},
    {"failed to map segment", kNoMemory},
    {"Resource temporarily unavailable", "could not start a process"},
    {"Too many open files", "could not open a file"},
    {"signal terminated program", kKilled},
    {"terminated with signal", kKilled},
    {"unable to execute command", kKilled},
    {"internal compiler error", "crashed"},
    {"PLEASE submit a bug report", "crashed"},
    {"cannot execute", "is not installed completely"},
};

// A message about the source may quote anything, such as the program's own "out of memory".
bool is_about_source(const std::string& line) {
  if (line.find("internal compiler error") != line.npos ||
      line.find("fatal error: error ") != line.npos)  // as in `error writing to x.s`
    return false;
  const size_t colon = line.find(':');
  const bool has_line_number =
      colon != line.npos && line.find_first_of("123456789", colon) == colon + 1;
  return has_line_number || line.find(" | ") != line.npos || line.find(": In ") != line.npos ||
         line.find("undefined reference") != line.npos;
}

const char* cause_in(const std::string& output) {
  std::vector<std::string> lines;
  std::istringstream text(output);
  for (std::string line; std::getline(text, line);) {
    // clang quotes a line of the source as it is, and puts a caret under it.
    const bool is_caret = line.find('^') != line.npos && line.find_first_not_of(" ~^") == line.npos;
    if (is_caret && !lines.empty()) lines.pop_back();
    lines.push_back(is_about_source(line) ? "" : line);
  }
  for (const Symptom& symptom : kSymptoms) {
    for (const std::string& line : lines) {
      if (line.find(symptom.words) != line.npos) return symptom.cause;
    }
  }
  return nullptr;
}

[[noreturn]] void give_up(const std::string& what_happened) {
  throw MachineTrouble(
      what_happened +
      ". Your code is not to blame, and was not checked. Close other programs, make room in the "
      "temporary folder, or raise the limit (`ulimit -a` shows it); then try again.");
}

}  // namespace

warpup::Finished run_build_step(const std::vector<std::string>& arguments,
                                std::vector<std::string> environment) {
  using warpup::cat;
  environment.emplace_back("LC_ALL=C");
  warpup::Finished finished = warpup::run({arguments, environment, true, kBuildStepSeconds});
  if (finished.succeeded()) return finished;
  const std::string& program = arguments[0];
  if (!finished.started) throw MachineTrouble(cat("cannot run ", program, "; is it installed?"));
  if (finished.timed_out)
    give_up(cat(program, " had not finished after ", kBuildStepSeconds, " seconds"));
  if (finished.signal != 0)
    give_up(cat(program, " was stopped (", strsignal(finished.signal), ")"));
  if (const char* cause = cause_in(finished.output)) give_up(cat(program, " ", cause));
  if (finished.output.empty()) give_up(cat(program, " failed, and did not say why"));
  return finished;
}

std::string read_build_file(const std::string& path) {
  std::optional<std::string> text = warpup::read_file(path);
  if (!text) throw MachineTrouble("cannot read " + path + ", which the compiler has just written.");
  return std::move(*text);
}

void write_build_file(const std::string& path, const std::string& content) {
  if (!warpup::write_file(path, content))
    give_up(warpup::cat("cannot write ", path, ": ", std::strerror(errno)));
}

}  // namespace warpup_emu
