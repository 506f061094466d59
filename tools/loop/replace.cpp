#include "tools/loop/replace.hpp"

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/loop/progress_file.hpp"
#include "tools/loop/storage.hpp"

namespace warpup::loop {
namespace {

// Returns whether there was anything to change.
bool replace_exercise(const LessonFiles& lesson, const std::string& source, const char* what) try {
  const std::string name = display_path(lesson.exercise);
  const std::optional<std::string> wanted = read_if_there(source);
  if (!wanted) throw Refusal(kCannotRun, cat(display_path(source), " is missing."));
  std::optional<std::string> old = read_if_there(lesson.exercise);
  if (old == wanted) {
    print_line(cat(name, " is ", what, " already."));
    return false;
  }
  const StateLock lock;
  // Again if an editor has saved in the meantime.
  for (std::optional<std::string> kept; old && old != kept; old = read_if_there(lesson.exercise)) {
    const std::string file_name = lesson.exercise.substr(lesson.exercise.rfind('/') + 1);
    print_line("Your file is kept as " + display_path(back_up(lesson.name, file_name, *old)));
    kept = old;
  }
  save_durably(lesson.exercise, *wanted);
  print_line(cat(name, " is now ", what, "."));
  return true;
} catch (const Refusal& refusal) {
  throw Refusal(refusal.code, cat(refusal.what(), " Your exercise was not changed."));
}

}  // namespace

void solve(const LessonFiles& lesson) {
  require_solution(lesson);
  if (!replace_exercise(lesson, lesson.solution, "the solution")) return;
  ProgressFile().update([&](Progress& progress) { progress.set_solved(lesson.name, true); });
  print_line(cat("`make lesson", lesson.number, "` runs it, and `make reset", lesson.number,
                 "` lets you try again."));
}

void reset(const LessonFiles& lesson) {
  replace_exercise(lesson, lesson.starter, "the starter");
  ProgressFile file;
  if (file.read().was_solved(lesson.name))
    file.update([&](Progress& progress) { progress.set_solved(lesson.name, false); });
}

}  // namespace warpup::loop
