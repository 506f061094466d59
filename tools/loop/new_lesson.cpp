#include "tools/loop/new_lesson.hpp"

#include <algorithm>
#include <filesystem>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"
#include "tools/loop/storage.hpp"

namespace warpup::loop {
namespace {

namespace fs = std::filesystem;

void require_good_name(const std::string& name) {
  constexpr size_t kLongestName = 38;  // so that its title fits `make progress`
  if (name.size() > 3 && name.size() <= kLongestName && name.find_first_not_of("0123456789") == 2 &&
      name[2] == '-' && name.find("--") == name.npos && name.back() != '-' &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == name.npos)
    return;
  throw Refusal(kBadUsage, cat("'", name, "' cannot be a lesson's name. Use two digits and then ",
                               "lowercase words, joined by hyphens, as in 31-saxpy or ",
                               "32-prefix-sum, and at most ", kLongestName, " characters."));
}

// A half-made lesson and a solution that has lost its lesson also hold their numbers.
void require_free_number(const std::string& number) {
  for (const char* parent : {"/lessons", "/solutions"}) {
    std::error_code is_absent;
    for (const auto& entry : fs::directory_iterator(kit_root() + parent, is_absent)) {
      if (!starts_with(entry.path().filename().string(), number + "-")) continue;
      throw Refusal(kBadUsage, cat("the number ", number, " is taken by ",
                                   display_path(entry.path()), ". Choose another one."));
    }
  }
}

void copy_template(const std::string& part, const fs::path& folder, const std::string& name) {
  std::string title = name.substr(3);
  std::replace(title.begin(), title.end(), '-', ' ');
  const fs::path source = required_part(cat(kit_root(), "/template/", part));
  for (const auto& entry : fs::recursive_directory_iterator(source)) {
    if (!entry.is_regular_file()) continue;
    std::string text = read_if_there(entry.path()).value_or("");
    replace_all(text, "@NUMBER@", name.substr(0, 2));
    replace_all(text, "@TITLE@", title);
    const fs::path path = folder / entry.path().lexically_relative(source);
    make_folders(path.parent_path());
    save_durably(path, text);
    if (path.stem() == "starter")
      save_durably(folder / ("exercise" + path.extension().string()), text);
  }
}

}  // namespace

void write_new_lesson(const std::string& name) {
  require_good_name(name);
  const std::string number = name.substr(0, 2);
  const StateLock lock;
  require_free_number(number);

  // Both folders are written under hidden names, and get their real ones only when they are whole.
  const fs::path lesson = kit_root() + "/lessons/" + name;
  const fs::path solution = kit_root() + "/solutions/" + name;
  const fs::path draft = lesson.parent_path() / ".new";
  std::error_code ignored;
  fs::remove_all(draft, ignored);
  try {
    copy_template("lesson", draft / "lesson", name);
    copy_template("solution", draft / "solution", name);
    make_folders(solution.parent_path());
    fs::rename(draft / "solution", solution);
    fs::rename(draft / "lesson", lesson);
  } catch (const std::exception& error) {
    fs::rename(solution, draft / "solution", ignored);
    fs::remove_all(draft, ignored);
    throw Refusal(kCannotRun, cat(error.what(), " No lesson was added."));
  }
  fs::remove(draft, ignored);

  print_line(cat("Wrote ", display_path(lesson), "/ and ", display_path(solution), "/. Next:"));
  print_line(cat("  1. Run `make lesson", number, "`, which is still to do, and `make solution",
                 number, "`, which passes."));
  print_line(
      "  2. Describe your own job in main.cpp and exercise.hpp: see docs/writing-lessons.md.");
  print_line(cat("  3. Write the solution and starter.cu. `make reset", number,
                 "` copies the starter to the exercise."));
  print_line("  4. Rewrite the two READMEs and hints.md, and add wrong answers to mistakes.txt.");
}

}  // namespace warpup::loop
