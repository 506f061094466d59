#include "tools/loop/lesson_run.hpp"

#include <cstdlib>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/text.hpp"
#include "tools/loop/running.hpp"
#include "tools/refusals.hpp"

namespace warpup::loop {
namespace {

// This runs in the job's own process, so the watch keeps its environment.
int run_watched(const std::string& number, const std::vector<std::string>& arguments,
                const ScratchFolder& scratch) {
  setenv("WARPUP_WATCHED", "1", 1);
  setenv("WARPUP_VERDICT_FILE", scratch.file("verdict").c_str(), 1);
  setenv("TMPDIR", scratch.file("").c_str(), 1);
  return report_refusals([&] { return run_exercise(find_lesson(number), arguments); });
}

}  // namespace

LessonRun::LessonRun(const LessonFiles& lesson, const std::vector<std::string>& arguments)
    : job_([&] { return run_watched(lesson.number, arguments, scratch_); }) {}

std::string LessonRun::take_lines() {
  exit_code_ = job_.exit_code();  // first, so that no output comes after the end
  std::string lines = output_.add(job_.take_output());
  if (has_ended() && !output_.activity().empty()) lines += output_.add("\n");
  if (const size_t error = lines.find(" error: ");
      first_error_.empty() && error != std::string::npos) {
    const size_t begin = lines.rfind('\n', error) + 1;
    first_error_ = lines.substr(begin, lines.find('\n', error) + 1 - begin);
  }
  // It ends as a verdict does, since a compiler's first message soon scrolls away.
  if (exit_code_ == kWrong && !read_file(scratch_.file("verdict")))
    lines += cat("\n", paint(color::kRed, "No verdict."),
                 first_error_.empty() ? "\n" : " Start with the first error:\n", first_error_);
  return lines;
}

std::optional<std::string> LessonRun::pass() const {
  const std::string told = read_file(scratch_.file("verdict")).value_or("");
  return exit_code_ == 0 && starts_with(told, "passed") ? std::optional(told) : std::nullopt;
}

}  // namespace warpup::loop
