// The code that is looked at, and what its lesson's program says of it. common/run/inspecting.hpp
// has the other side of this talk.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/process.hpp"
#include "tools/lessons.hpp"

namespace warpup::inside {

struct Subject {
  LessonFiles lesson;
  std::string file;     // the exercise, or the solution
  std::string program;  // the path of the program that is built from it
  std::string folder;   // where logs and reports are kept

  // "lesson15" or "solution15", which is also its make target.
  std::string name() const { return program.substr(program.rfind('/') + 1); }
  std::string file_name() const { return file.substr(file.rfind('/') + 1); }
  bool is_for_gpu() const;
  bool has_kernel() const;
  // Makes the folder, and returns the path of NAME-`ending` in it.
  std::string kept_file(const std::string& ending) const;
};

struct PlannedRow {
  std::string name, size;
  std::string skip_reason;  // why it is not run, or ""
  std::string verdict;      // the emulator's: right, wrong, unfinished or unchecked
  std::string finding, place;
  std::vector<std::string> arguments;  // that make the program run it
};

struct Plan {
  std::string gpu;
  std::vector<PlannedRow> rows;
};

// `tool` is "sanitize" or "profile". Throws the program's own Refusal if it has one.
Plan ask_for_plan(const Subject& subject, const std::string& tool,
                  const std::vector<std::string>& options);

// One row's run under a tool.
struct ToolRun {
  std::vector<std::string> command;
  bool timed_out = false;
  int exit_code = -1;
  std::string output;                 // of the tool, and of the student's code
  std::string last_size;              // "" if the row never began
  std::optional<std::string> ending;  // null if it never ended, and "" if all went well

  std::string for_log() const;
};
ToolRun run_tool(const std::vector<std::string>& command);

// The first line of each command's output.
void print_title(const Subject& subject, const std::string& text);

}  // namespace warpup::inside
