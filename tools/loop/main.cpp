// `warpup-loop`: the course's subcommands alone, which scripts/run.sh hands over to. It also builds
// and runs the programs for `make lesson05`, `map05`, `solution05` and `demo`.

#include "tools/loop/commands.hpp"
#include "tools/loop/running.hpp"
#include "tools/refusals.hpp"

int main(int argc, char** argv) {
  using namespace warpup;
  return report_refusals([&] {
    const std::string name = argc > 1 ? argv[1] : "";
    std::vector<std::string> arguments(argv + (argc > 1 ? 2 : argc), argv + argc);
    for (const loop::Subcommand& command : loop::subcommands()) {
      if (name == command.name) return loop::run_subcommand(command, arguments);
    }
    if (name == "demo") return loop::run_program(name, arguments);
    if (name != "lesson" && name != "map" && name != "solution")
      throw Refusal(kBadUsage, "this program is for make to call; `make` lists what it can do.");

    const LessonFiles lesson = take_lesson(name, arguments);
    if (name == "lesson") return loop::run_exercise(lesson, arguments);
    if (name == "solution") {
      require_solution(lesson);
      return loop::run_program(name + lesson.number, arguments);
    }
    arguments.insert(arguments.begin(), "--map");
    return loop::run_program("lesson" + lesson.number, arguments);
  });
}
