#include "tools/loop/diff.hpp"

#include <cstdio>
#include <sstream>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"
#include "tools/loop/content.hpp"
#include "tools/loop/storage.hpp"

namespace warpup::loop {
namespace {

std::string colored(const std::string& line) {
  if (line.rfind("--- ", 0) == 0) return paint(color::kRed, line);
  if (line.rfind("+++ ", 0) == 0) return paint(color::kGreen, line);
  if (line.rfind('-', 0) == 0) return paint("31", line);
  if (line.rfind('+', 0) == 0) return paint("32", line);
  return line.rfind("@@", 0) == 0 ? paint(color::kDim, line) : line;
}

}  // namespace

void print_diff(const LessonFiles& lesson) {
  require_solution(lesson);
  const std::string name = display_path(lesson.exercise);
  const std::optional<std::string> exercise = read_if_there(lesson.exercise);
  if (!exercise) {
    throw Refusal(kBadUsage, cat(name, " is missing. `make reset", lesson.number,
                                 "` brings back the starter."));
  }
  if (exercise->find('\0') != std::string::npos)
    throw Refusal(kBadUsage, cat(name, " is not text that a compiler reads; save it as UTF-8."));
  const ScratchFolder scratch;
  save_durably(scratch.file("yours"), plain_text(*exercise));
  save_durably(scratch.file("solution"),
               plain_text(read_file(required_part(lesson.solution)).value_or("")));
  const Finished diff = run({{"diff", "-u", "-L", name, "-L", display_path(lesson.solution),
                              scratch.file("yours"), scratch.file("solution")}});
  if (!diff.started)
    throw Refusal(kCannotRun, "cannot run diff. Install it: sudo apt-get install diffutils");
  if (diff.succeeded()) return print_line(cat(name, " is the same as the solution."));
  if (diff.exit_code != 1) throw Refusal(kCannotRun, "diff failed: " + diff.output);

  print_line(paint(color::kDim, "Lines with - are yours, and lines with + are the solution's."));
  std::istringstream lines(diff.output);
  for (std::string line; std::getline(lines, line);) std::puts(colored(line).c_str());
}

}  // namespace warpup::loop
