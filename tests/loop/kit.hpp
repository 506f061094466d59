// A scratch kit, with the real Makefile, scripts and `warpup`, eighteen pretend lessons, and a
// stand-in for the compiling. It never reads the real lessons or the student's .warpup/.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using warpup::cat;
using warpup::Finished;

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string text_of(const std::string& path);

// Requires the exit code, and returns the output.
std::string ends_with(int exit_code, const Finished& finished);

class Kit {
 public:
  Kit();

  std::string path(const std::string& name) const { return root_ + "/" + name; }
  std::string exercise(const std::string& number) const;
  std::string solution_file(const std::string& number, const std::string& stem) const;

  void write(const std::string& name, const std::string& text) const;

  // In place, unlike warpup::write_file.
  void save(const std::string& number, const std::string& text) const;

  // The command, as it runs in the kit with nothing inherited from the make that runs the tests.
  Words inside(const Words& command) const;
  Finished make(Words goals) const;
  Finished warpup(Words arguments) const;

  // What `make progress` says of a lesson.
  std::string standing(const std::string& number) const;

  // The paths of all files in .warpup/backups/.
  Words backups() const;

 private:
  void add_lesson(const std::string& number, const std::string& name,
                  const std::string& suffix) const;
  std::string folder_of(const std::string& number) const;

  warpup::ScratchFolder scratch_;
  std::string root_;
};
