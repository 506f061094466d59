// What the tests of the three commands share.
#pragma once

#include <algorithm>

#include "common/view/screen.hpp"
#include "tests/integration/kit.hpp"
#include "tools/inside/words.hpp"

using warpup::starts_with;
using warpup::inside::contains;

inline std::string captured(const std::string& name) {
  return warpup::read_file("tests/inside/captured/" + name).value();
}

inline bool fits_the_screen(const Finished& run) {
  const Words lines = warpup::inside::split(run.output, '\n');
  return std::all_of(lines.begin(), lines.end(), [](const std::string& line) {
    // A path is one word, and the build's may be of any length.
    return warpup::width_of(line) <= warpup::kScreenWidth || contains(line, "/warpup-");
  });
}

inline void check_refusal(const Words& arguments, const char* cause) {
  const Finished run = run_program("warpup", arguments);
  CHECK_MESSAGE((run.exit_code == 2 && says(run, cause) && fits_the_screen(run)), run.output);
}

// `make asm` on any file, compiled as the lesson of that name compiles its exercise.
inline Finished assembly_of(const std::string& lesson, const std::string& file,
                            Words options = {}) {
  options.insert(options.begin(), {"asm", lesson, file, "", "", ""});
  Finished shown = run_program("look_at", options);
  if (says(shown, "PTX comes from nvcc")) skip("this build has no nvcc");
  return shown;
}

inline void require_no_noise(const Finished& shown) {
  INFO(shown.output);
  CHECK(shown.succeeded());
  CHECK(fits_the_screen(shown));
  for (const char* noise : {"_Z", ".loc", ".cfi", ".reg", "yours::", "\x1b", "\r"})
    CHECK_MESSAGE(!contains(shown.output, noise), std::string(noise));
}

// A program, and the exercise that it is built from.
struct Built {
  std::string program, file;
};
inline const Built kFixture = {"fixture-gpu", WARPUP_ROOT "/tests/fixtures/gpu/exercise.cu"};
inline Built solution_of(const LessonFiles& lesson) {
  return {"solution" + lesson.number, lesson.solution};
}

struct ToolSession : Finished {
  Words calls;  // that the pretend tool got
  Words kept;   // the names of the files that were kept
};

// `make sanitize` or `make profile` on a program. With no `tool`, that is a pretend one, and the
// program is the one for the emulator.
inline ToolSession look_with(const std::string& command, Built built, const Words& options = {},
                             Words environment = {}, std::string tool = "") {
  const ScratchFolder scratch;
  if (tool.empty()) {
    tool = "tests/inside/pretend_tool.sh";
    built.program = on_emulator(built.program);
    environment.insert(environment.end(), {"CALLS=" + scratch.file("calls"), "WARPUP_SKIP="});
  }
  const std::string folder = scratch.file("kept 100% é");
  Words words = {command, "", built.file, program_path(built.program), tool, folder};
  words.insert(words.end(), options.begin(), options.end());
  ToolSession session{
      run_program("look_at", words, environment), warpup::read_lines(scratch.file("calls")), {}};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
    session.kept.push_back(entry.path().filename());
  return session;
}

inline size_t count_with(const Words& texts, const std::string& part) {
  return std::count_if(texts.begin(), texts.end(),
                       [&](const std::string& text) { return contains(text, part); });
}
