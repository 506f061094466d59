// What the tests of the three commands share.
#pragma once

#include <algorithm>

#include "common/view/screen.hpp"
#include "tests/integration/harness.hpp"
#include "tools/inside/words.hpp"
#include "tools/lessons.hpp"

using warpup::find_lesson;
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

inline Finished assembly_of(const std::string& lesson, const std::string& file,
                            const Words& options = {}, const Words& environment = {}) {
  Words words = {"asm", lesson, file, "", "", ""};
  words.insert(words.end(), options.begin(), options.end());
  return run_program("look_at", words, environment);
}

// The file that one of the tests' programs is built from.
inline std::string source_of(const std::string& program, const std::string& number) {
  if (contains(program, "starter")) return find_lesson(number).starter;
  if (contains(program, "other_bugs")) return WARPUP_ROOT "/tests/inside/other_bugs.cu";
  return find_lesson(number).solution;
}

struct ToolSession : Finished {
  Words calls;  // that the pretend tool got
  Words kept;   // the names of the files that were kept
};

// `make sanitize` or `make profile` on a program. With no `tool`, that is a pretend one, and the
// program is the one for the emulator.
inline ToolSession look_with(const std::string& command, std::string program,
                             const Words& options = {}, Words environment = {},
                             std::string tool = "") {
  const ScratchFolder scratch;
  const std::string number = program.substr(program.find_first_of("01"), 2);
  if (tool.empty()) {
    tool = "tests/inside/pretend_tool.sh";
    if (std::filesystem::exists(program_path(program + "-check"))) program += "-check";
    environment.insert(environment.end(), {"CALLS=" + scratch.file("calls"), "WARPUP_SKIP="});
  }
  const std::string folder = scratch.file("kept 100% é");
  Words words = {command, number, source_of(program, number), program_path(program), tool, folder};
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
