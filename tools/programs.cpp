#include "tools/programs.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "common/core/program.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"

namespace warpup {
namespace {

[[noreturn]] void become(const std::string& folder, const std::string& name,
                         std::vector<std::string> arguments) {
  std::string path = cat(folder, "/", name);
  std::vector<char*> pointers = {path.data()};
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(path.c_str(), pointers.data());
  const std::string cause = std::strerror(errno);
  throw Refusal(kCannotRun, cat("cannot run ", path, ": ", cause, ". ",
                                is_packaged() ? "Unpack the package again."
                                              : cat("`make ", name, "` builds it.")));
}

}  // namespace

void run_demo(std::vector<std::string> arguments) {
  become(programs_folder(), "demo", std::move(arguments));
}

void run_solution(const LessonFiles& lesson, std::vector<std::string> arguments) {
  require_solution(lesson);
  become(programs_folder(), "solution" + lesson.number, std::move(arguments));
}

}  // namespace warpup
