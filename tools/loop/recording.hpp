// Decides whether a run's verdict goes into the student's progress.
#pragma once

#include <optional>
#include <string>

#include "tools/loop/identity.hpp"
#include "tools/loop/progress.hpp"

namespace warpup::loop {

// `told` is what the lesson's program wrote to WARPUP_VERDICT_FILE, as common/run/coverage.hpp
// describes it. If the verdict was set aside and the program could not know that, this returns a
// sentence for the student.
std::optional<std::string> record(Progress& progress, const LessonFiles& lesson,
                                  const Identity& identity, const std::string& told);

// Saves the verdict of a run. `compiled` is the text of the exercise that ran, and `stamp` is a
// file that was written when its build began.
void record_run(const LessonFiles& lesson, const std::string& told, const std::string& compiled,
                const std::string& stamp);

}  // namespace warpup::loop
