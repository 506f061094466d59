#include "tools/loop/running.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>

#include "common/core/program.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"
#include "tools/loop/recording.hpp"

namespace warpup::loop {
namespace {

std::string setting_or(const char* variable, const std::string& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

std::string in_build_folder(const std::string& path) {
  return std::filesystem::path(kit_root()) / setting_or("WARPUP_BUILD_DIR", "build") / path;
}

// Its output goes where this program's does. Returns its status, as a shell would give it.
int run_aloud(Command command) {
  command.capture = false;
  const Finished finished = run(command);
  if (!finished.started) throw Refusal(kCannotRun, cat("cannot run ", command.arguments[0], "."));
  return finished.signal != 0 ? 128 + finished.signal : finished.exit_code;
}

// The script's path is relative if it can be. In a checkout that is reached through a link, the
// absolute one would look like another place, and the build would start over.
int build(const std::string& name) {
  return run_aloud({{"bash", display_path(kit_root() + "/scripts/build.sh"), name}});
}

int run_built(const std::string& name, Command command) {
  command.arguments.insert(command.arguments.begin(), display_path(in_build_folder("bin/" + name)));
  const int status = run_aloud(command);
  const std::map<int, const char*> from_outside = {
      {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"}, {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}};
  if (from_outside.count(status - 128) == 0) return status == kStillToDo ? kPassed : status;
  std::fprintf(stderr,
               "error: there is no verdict, because the program was stopped from outside (%s), as "
               "happens when memory runs out. Close other programs, and try again.\n",
               from_outside.at(status - 128));
  return kCannotRun;
}

}  // namespace

int run_program(const std::string& name, const std::vector<std::string>& arguments) {
  const int status = build(name);
  return status != 0 ? status : run_built(name, {arguments});
}

int run_exercise(const LessonFiles& lesson, const std::vector<std::string>& arguments) {
  const std::string name = "lesson" + lesson.number;
  if (const int status = build(name)) return status;

  // scripts/fresh.sh keeps a copy of the exercise that it compiled. Holding that file open shows
  // afterwards whether a second terminal has rebuilt the program during the run.
  const std::string stage = in_build_folder("current/stages/" + name), copy = stage + "/compiled";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> held(std::fopen(copy.c_str(), "re"),
                                                             std::fclose);
  const std::string own_file = cat(stage, "/verdict", getpid());
  const std::string verdict_file = setting_or("WARPUP_VERDICT_FILE", own_file);
  const int status = run_built(name, {arguments, {"WARPUP_VERDICT_FILE=" + verdict_file}});
  const std::string told = read_file(verdict_file).value_or("");
  std::remove(own_file.c_str());
  if (status == kCannotRun || told.empty() || !held) return status;

  const std::string held_copy = cat("/dev/fd/", fileno(held.get()));
  if (std::error_code is_gone; std::filesystem::equivalent(held_copy, copy, is_gone)) {
    record_run(lesson, status == kWrong && !starts_with(told, "wrong") ? "wrong" : told,
               read_file(held_copy).value_or(""), stage + "/sources");
  }
  return status;
}

}  // namespace warpup::loop
