// How a test finds the lessons of this copy of the kit, without knowing their names.
#pragma once

#include "tests/integration/harness.hpp"
#include "tools/lessons.hpp"

using warpup::LessonFiles;

// The lesson that the running test was created for.
inline LessonFiles this_lesson() { return warpup::find_lesson(subject().substr(0, 2)); }

// The lessons that have a solution with this extension. The test is skipped if there are none.
inline std::vector<LessonFiles> solved_lessons(const std::string& extension) {
  std::vector<LessonFiles> solved;
  for (const LessonFiles& lesson : warpup::all_lessons()) {
    const std::filesystem::path solution = lesson.solution;
    if (solution.extension() == extension && exists(solution)) solved.push_back(lesson);
  }
  if (solved.empty()) skip("the solutions are not in this kit");
  return solved;
}

// The twin of a lesson's program that runs on the emulator. With no GPU, that is the program
// itself.
inline std::string on_emulator(const std::string& program) {
  return std::filesystem::exists(program_path(program + "-check")) ? program + "-check" : program;
}

// A copy of this_lesson()'s folder with another exercise in it, as the real one is the student's.
// It builds the lesson's side programs, which include the exercise.
class LessonCopy {
 public:
  explicit LessonCopy(const std::string& exercise) {
    for (const auto& entry : std::filesystem::directory_iterator(this_lesson().folder)) {
      const std::string name = entry.path().filename();
      if (entry.is_regular_file() && name != "exercise.cu")
        std::filesystem::copy_file(entry.path(), scratch_.file(name));
    }
    std::filesystem::copy_file(exercise, scratch_.file("exercise.cu"));
  }

  std::string for_emulator(const std::string& source) const {
    REQUIRE(run_program("warpup", {"check", scratch_.file(source), "-o", scratch_.file("emulated")})
                .succeeded());
    return scratch_.file("emulated");
  }

  std::string for_gpu(const std::string& source, Words flags) const {
    flags.insert(flags.begin(), {WARPUP_NVCC, "-arch=native", "-I.", scratch_.file(source), "-o",
                                 scratch_.file("native")});
    const Finished built = warpup::run({flags});
    REQUIRE_MESSAGE(built.succeeded(), built.output);
    return scratch_.file("native");
  }

 private:
  ScratchFolder scratch_;
};
