// For the tests: one of the three commands on any file, with nothing built and any program as the
// tool.   Usage: look_at asm|sanitize|profile LESSON FILE PROGRAM TOOL FOLDER [ARGS...]

#include <cstdio>

#include "common/core/program.hpp"
#include "tools/inside/looks.hpp"

using namespace warpup;
using namespace warpup::inside;

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  Subject subject = {{}, words.at(2), words.at(3), words.at(5)};
  subject.lesson.name = words.at(1);
  const Look look = words[0] == "asm"        ? Look::assembly
                    : words[0] == "sanitize" ? Look::sanitizer
                                             : Look::profiler;
  const Request request = parse_request(look, {words.begin() + 6, words.end()}).value();
  if (look == Look::assembly) return print_assembly(subject, request);
  return (look == Look::sanitizer ? run_sanitizer : run_profiler)(words[4], subject, request);
} catch (const Refusal& refusal) {
  std::fprintf(stderr, "error: %s\n", refusal.what());
  return refusal.code;
}
