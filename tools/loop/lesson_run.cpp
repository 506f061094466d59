#include "tools/loop/lesson_run.hpp"

#include <unistd.h>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"

namespace warpup::loop {
namespace {

// By a relative path if it can be. In a checkout that is reached through a link, the absolute one
// would look like another place, and the build would start over.
std::vector<std::string> command_for(const LessonFiles& lesson, std::vector<std::string> words) {
  words.insert(words.begin(),
               {"bash", display_path(kit_root() + "/scripts/run.sh"), "lesson", lesson.number});
  return words;
}

std::vector<std::string> environment_for(const ScratchFolder& scratch) {
  std::vector<std::string> environment = {
      "WARPUP_WATCHED=1", "WARPUP_ARGS=", "WARPUP_VERDICT_FILE=" + scratch.file("verdict"),
      "TMPDIR=" + scratch.file("")};
  if (!wants_color(STDOUT_FILENO)) environment.emplace_back("NO_COLOR=1");
  return environment;
}

}  // namespace

LessonRun::LessonRun(const LessonFiles& lesson, const std::vector<std::string>& arguments)
    : job_(command_for(lesson, arguments), environment_for(scratch_)) {}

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
