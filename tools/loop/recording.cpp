#include "tools/loop/recording.hpp"

#include <sys/stat.h>

#include <tuple>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/loop/progress_file.hpp"

namespace warpup::loop {
namespace {

bool has_changed_since(const std::string& path, const std::string& stamp) {
  struct stat file {};
  struct stat then {};
  return stat(path.c_str(), &file) != 0 || stat(stamp.c_str(), &then) != 0 ||
         std::tie(file.st_ctim.tv_sec, file.st_ctim.tv_nsec) >
             std::tie(then.st_ctim.tv_sec, then.st_ctim.tv_nsec);
}

}  // namespace

// A mistake counts whichever run finds it. Only the usual checks can clear it, and a mistake that a
// GPU found can be cleared only on a GPU.
std::optional<std::string> record(Progress& progress, const LessonFiles& lesson,
                                  const Identity& identity, const std::string& told) {
  const std::string verdict = told.substr(0, told.find(' '));
  if (!is_verdict(verdict)) throw Refusal(kBadUsage, cat("'", told, "' is not a verdict."));
  const auto was = [&](const char* word) { return told.find(cat(" ", word)) != std::string::npos; };
  const std::string earlier = progress.verdict(lesson.name, identity.key());

  if (verdict == "wrong") {
    const bool needs_gpu = was("gpu") || earlier == kWrongOnGpu;
    progress.set_verdict(lesson.name, identity.key(), needs_gpu ? kWrongOnGpu : "wrong");
    return {};
  }
  if (verdict == "passed" && was("reduced")) return {};
  if (earlier == kWrongOnGpu && !was("gpu"))
    return "this same code was wrong on a GPU, so `make progress` still says so. Fix the code, or "
           "run it on a GPU again.";
  if ((earlier == "wrong" || earlier == kWrongOnGpu) && (was("reduced") || was("varied")))
    return cat(
        "this same code was wrong in an earlier run, so `make progress` still says so. Fix "
        "the code, or run `make lesson",
        lesson.number, "` with its usual settings.");
  progress.set_verdict(lesson.name, identity.key(), verdict);
  return {};
}

void record_run(const LessonFiles& lesson, const std::string& told, const std::string& compiled,
                const std::string& stamp) {
  Sources sources;
  const Identity identity = sources.identify(lesson, compiled);
  std::optional<std::string> note;
  for (const std::string& path : sources.paths()) {
    if (has_changed_since(path, stamp))
      note =
          cat(display_path(path),
              " was saved during this run, so the verdict is not recorded. Run the lesson again.");
  }
  ProgressFile().update([&](Progress& progress) {
    if (!note) note = record(progress, lesson, identity, told);
    progress.set_current(lesson.name);
  });
  if (note) print_line(wrap("note: ", *note));
}

}  // namespace warpup::loop
