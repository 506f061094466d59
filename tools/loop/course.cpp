#include "tools/loop/course.hpp"

#include <algorithm>

#include "common/core/program.hpp"
#include "support/files.hpp"
#include "tools/installation.hpp"
#include "tools/loop/content.hpp"
#include "tools/loop/identity.hpp"

namespace warpup::loop {
namespace {

// From a heading such as "# Lesson 05: one block of threads".
std::string title_of(const LessonFiles& lesson) {
  const std::vector<std::string> lines = read_lines(lesson.folder + "/README.md");
  const size_t colon = lines.empty() ? std::string::npos : lines[0].find(": ");
  return colon == std::string::npos ? lesson.name : lines[0].substr(colon + 2);
}

Standing standing_of(const LessonFiles& lesson, const Progress& progress, Sources& sources) {
  const std::optional<std::string> exercise = read_file(lesson.exercise);
  if (!exercise) return Standing::missing;
  const std::string content = fingerprint(*exercise);
  const auto is_same_as = [&](const std::string& path) {
    const std::optional<std::string> text = read_file(path);
    return text && content == fingerprint(*text);
  };
  // A student's own answer can be the solution's to the letter.
  const bool is_given = progress.was_solved(lesson.name) && is_same_as(lesson.solution);
  // Following the includes takes a moment, and is of no use for a text that has never run.
  const Identity identity = progress.has_verdict(lesson.name, content)
                                ? sources.identify(lesson, *exercise)
                                : Identity{content, "", ""};
  const std::string verdict = progress.verdict(lesson.name, identity.key());
  if (verdict == "passed") return is_given ? Standing::passed_by_solution : Standing::passed;
  if (!verdict.empty()) return verdict == "todo" ? Standing::todo : Standing::wrong;
  if (progress.has_pass(lesson.name, content + "-" + identity.headers))
    return Standing::checks_changed;
  if (is_given) return Standing::solution_in_place;
  if (is_same_as(lesson.starter)) return Standing::not_started;
  return progress.has_pass(lesson.name) ? Standing::lapsed : Standing::edited;
}

}  // namespace

Course::Course(const Progress& progress) {
  Sources sources;
  for (const LessonFiles& files : all_lessons()) {
    lessons.push_back({files, title_of(files), standing_of(files, progress, sources),
                       progress.hints_seen(files.name)});
  }
  if (lessons.empty()) throw Refusal(kCannotRun, kit_root() + "/lessons has no lessons.");
  current = first_open_from(index_of(progress.current()).value_or(0));
}

std::optional<size_t> Course::index_of(const std::string& name) const {
  for (size_t index = 0; index < lessons.size(); ++index) {
    if (lessons[index].files.name == name) return index;
  }
  return std::nullopt;
}

size_t Course::count(Standing standing) const {
  return std::count_if(lessons.begin(), lessons.end(),
                       [&](const Lesson& lesson) { return lesson.standing == standing; });
}

std::optional<size_t> Course::first_open_from(size_t index) const {
  for (size_t step = 0; step < lessons.size(); ++step) {
    if (!lessons[(index + step) % lessons.size()].is_passed())
      return (index + step) % lessons.size();
  }
  return std::nullopt;
}

}  // namespace warpup::loop
