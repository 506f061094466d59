#include "tools/lessons.hpp"

#include <algorithm>
#include <filesystem>

#include "common/core/program.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"

namespace warpup {
namespace {

std::string list_numbers(const std::vector<LessonFiles>& lessons) {
  std::string list = "The lessons are:";
  for (const LessonFiles& lesson : lessons) list += " " + lesson.number;
  return list;
}

// Empty if there is no telling. scripts/lessons.sh guesses alike, before anything is built.
std::string guess_number(const std::string& typed, const std::vector<LessonFiles>& lessons) {
  for (const LessonFiles& lesson : lessons) {
    if (typed.size() >= 3 && lesson.name.find(typed) != std::string::npos) return lesson.number;
  }
  std::string digits;
  for (const char c : typed) {
    if (c >= '0' && c <= '9') digits += c;
    if (typed.size() <= 2 && (c == 'O' || c == 'o')) digits += '0';
    if (typed.size() <= 2 && (c == 'I' || c == 'l')) digits += '1';
  }
  if (digits.empty() || lessons.empty()) return "";
  digits.erase(0, digits.find_first_not_of('0'));
  digits = digits.size() < 2 ? std::string(2 - digits.size(), '0') + digits : digits.substr(0, 2);
  for (const std::string& number : {digits, std::string(digits.rbegin(), digits.rend())}) {
    for (const LessonFiles& lesson : lessons) {
      if (lesson.number == number) return number;
    }
  }
  return (digits < lessons.front().number ? lessons.front() : lessons.back()).number;
}

}  // namespace

std::vector<LessonFiles> all_lessons() {
  const std::string root = kit_root();
  std::vector<LessonFiles> lessons;
  for (const auto& entry : std::filesystem::directory_iterator(required_part(root + "/lessons"))) {
    if (!std::filesystem::exists(entry.path() / "lesson.json")) continue;
    const std::string name = entry.path().filename().string();
    const char* suffix = std::filesystem::exists(entry.path() / "starter.cu") ? ".cu" : ".cpp";
    const std::string folder = cat(root, "/lessons/", name);
    lessons.push_back({name.substr(0, 2), name, folder, cat(folder, "/exercise", suffix),
                       cat(entry.path().string(), "/starter", suffix),
                       cat(root, "/solutions/", name, "/exercise", suffix)});
  }
  std::sort(lessons.begin(), lessons.end(),
            [](const LessonFiles& a, const LessonFiles& b) { return a.name < b.name; });
  return lessons;
}

LessonFiles find_lesson(const std::string& typed) {
  const std::vector<LessonFiles> lessons = all_lessons();
  for (const LessonFiles& lesson : lessons) {
    if (lesson.number == (typed.size() == 1 ? "0" + typed : typed)) return lesson;
  }
  const std::string guess = guess_number(typed, lessons);
  throw Refusal(kBadUsage, cat("there is no lesson '", typed, "'. ", list_numbers(lessons),
                               guess.empty() ? "" : cat("\nDid you mean ", guess, "?")));
}

LessonFiles take_lesson(const std::string& command, std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments[0].empty() || arguments[0][0] == '-') {
    throw Refusal(kBadUsage, cat("say which lesson first, as in `warpup ", command, " 05`. ",
                                 list_numbers(all_lessons())));
  }
  LessonFiles lesson = find_lesson(arguments[0]);
  arguments.erase(arguments.begin());
  return lesson;
}

}  // namespace warpup
