#include "kit.hpp"

#include <fstream>
#include <map>

std::string text_of(const std::string& path) {
  const std::optional<std::string> text = warpup::read_file(path);
  REQUIRE_MESSAGE(text.has_value(), path);
  return text.value_or("");
}

std::string ends_with(int exit_code, const Finished& finished) {
  REQUIRE_MESSAGE(finished.exit_code == exit_code, finished.output);
  return finished.output;
}

Kit::Kit() : root_(scratch_.file("mon café")) {
  const fs::path real = WARPUP_ROOT;
  for (const char* folder : {"common", "support", "tools", "fakes", "tmp"})
    fs::create_directories(path(folder));
  for (const char* part : {"Makefile", "scripts", "template"})
    fs::copy(real / part, path(part), fs::copy_options::recursive);
  const std::map<int, std::string> names = {
      {1, "cpu-loop"}, {2, "openmp"}, {5, "one-block"}, {6, "grid"}, {8, "transfers"}};
  for (int lesson = 1; lesson <= 18; ++lesson) {
    const std::string name = names.count(lesson) != 0 ? names.at(lesson) : "pretend";
    add_lesson(cat(lesson / 10, lesson % 10), name, lesson <= 2 ? ".cpp" : ".cu");
  }
  fs::copy(real / "tests/loop/stand_in_cmake.sh", path("fakes/cmake"));
  write("fakes/c++", "#!/bin/sh\n");  // it has every header
  for (const char* fake : {"fakes/cmake", "fakes/c++"})
    fs::permissions(path(fake), fs::perms::owner_all);
}

void Kit::write(const std::string& name, const std::string& text) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  REQUIRE(warpup::write_file(path(name), text));
}

void Kit::add_lesson(const std::string& number, const std::string& name,
                     const std::string& suffix) const {
  const std::string folder = cat("lessons/", number, "-", name, "/");
  write(folder + "README.md", cat("# Lesson ", number, ": about ", name, "\n"));
  write(folder + "hints.md", "## Hint 1\nOne.\n## Hint 2\nTwo.\n## Hint 3\nThree.\n");
  for (const char* file : {"lesson.json", "main.cpp", "exercise.hpp"}) write(folder + file, "");
  for (const char* stem : {"starter", "exercise"}) write(cat(folder, stem, suffix), "loop\n");
  write(cat("solutions/", number, "-", name, "/exercise", suffix),
        "#pragma omp parallel for\nloop\n");
}

std::string Kit::folder_of(const std::string& number) const {
  for (const auto& entry : fs::directory_iterator(path("lessons"))) {
    if (entry.path().filename().string().rfind(number, 0) == 0) return entry.path().filename();
  }
  FAIL("no lesson ", number);
  return "";
}

std::string Kit::solution_file(const std::string& number, const std::string& stem) const {
  const std::string file =
      path(cat(stem == "starter" ? "lessons/" : "solutions/", folder_of(number), "/", stem));
  return file + (fs::exists(file + ".cu") ? ".cu" : ".cpp");
}

std::string Kit::exercise(const std::string& number) const {
  return fs::path(path("lessons")) / folder_of(number) /
         cat("exercise", fs::path(solution_file(number, "starter")).extension().string());
}

void Kit::save(const std::string& number, const std::string& text) const {
  std::ofstream(exercise(number), std::ios::binary) << text;
}

Words Kit::inside(const Words& command) const {
  const char* search_path = std::getenv("PATH");
  Words words = {"env",
                 "-i",
                 "-C",
                 root_,
                 cat("PATH=", path("fakes"), ":", search_path != nullptr ? search_path : "/bin"),
                 "CXX=c++",
                 "GPU=off",
                 "TERM=xterm",
                 "TMPDIR=" + path("tmp"),
                 cat("REAL_PROGRAMS=", WARPUP_BUILD, "/bin")};
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH"))
    words.push_back(cat("LD_LIBRARY_PATH=", libraries));
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

Finished Kit::make(Words goals) const {
  goals.insert(goals.begin(), "make");
  return warpup::run({inside(goals)});
}

Finished Kit::warpup(Words arguments) const {
  arguments.insert(arguments.begin(), {"WARPUP_KIT=" + root_, WARPUP_BUILD "/bin/warpup"});
  return warpup::run({inside(arguments)});
}

std::string Kit::standing(const std::string& number) const {
  constexpr size_t kTitleWidth = 42;
  const std::string output = ends_with(0, make({"progress"}));
  const size_t row = output.find(cat(" ", number, "  "));
  REQUIRE_MESSAGE(row != std::string::npos, output);
  return output.substr(row + kTitleWidth, output.find('\n', row) - row - kTitleWidth);
}

Words Kit::backups() const {
  Words files;
  std::error_code none;
  for (const auto& entry : fs::recursive_directory_iterator(path(".warpup/backups"), none)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}
