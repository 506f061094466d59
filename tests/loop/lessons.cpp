// Lessons that come and go: new ones, half-made ones, and those with no solution.

#include "kit.hpp"
#include "student.hpp"

TEST_SUITE("lessons") {
  TEST_CASE_FIXTURE(Kit, "a new lesson is there at once, and keeps its progress while it is away") {
    fs::remove_all(path("solutions"));
    Student student(*this, {"make", "watch05"});
    student.see("Watching lesson 05");
    CHECK(has(ends_with(0, make({"new", "NAME=00-my-saxpy"})), "`make lesson00`"));
    CHECK(text_of(exercise("00")) == text_of(solution_file("00", "starter")));
    CHECK(has(text_of(path("lessons/00-my-saxpy/README.md")), "# Lesson 00: my saxpy\n"));
    CHECK(fs::exists(path("solutions/00-my-saxpy/answers/mistakes.txt")));
    ends_with(1, warpup::run({inside({"grep", "-r", "@", "lessons", "solutions"})}));
    student.type("l");
    student.see("  00  my saxpy");
    student.see("> 05");

    save("00", "PASS");
    CHECK(has(ends_with(0, make({"lesson00", "hint00", "progress"})), "1 of 19 passed"));
    fs::rename(path("lessons/00-my-saxpy"), path("away"));
    CHECK(has(ends_with(0, make({"lesson01", "progress"})), "0 of 18 passed"));
    fs::rename(path("away"), path("lessons/00-my-saxpy"));
    CHECK(has(standing("00"), "passed"));
  }

  TEST_CASE_FIXTURE(Kit, "new refuses a bad name or a taken number, and leaves nothing behind") {
    const auto files = [&] {
      return warpup::run({inside({"find", "lessons", "solutions"})}).output;
    };
    fs::create_directory(path("solutions/40-left-over"));
    const std::string before = files();
    for (const char* name : {"saxpy", "3-x", "311-x", "31-", "31-X", "31-a--b", "31-a/../b", "31-é",
                             "31-$(shell touch made) `touch made`"})
      CHECK(has(ends_with(2, make({"new", cat("NAME=", name)})), cat("'", name, "' cannot be")));
    CHECK(!fs::exists(path("made")));
    CHECK(has(ends_with(2, make({"new"})), "make new NAME=31-saxpy"));
    CHECK(has(ends_with(2, warpup({"new", "05-x"})), "05 is taken by lessons/05-one-block"));
    CHECK(has(ends_with(2, warpup({"new", "40-x"})), "40 is taken by solutions/40-left-over"));
    fs::remove_all(path("template/solution"));
    CHECK(has(ends_with(4, warpup({"new", "31-x"})), "No lesson was added."));
    CHECK(files() == before);
  }

  TEST_CASE_FIXTURE(Kit, "a half-made lesson or a second one with a number stops no other") {
    fs::copy(path("lessons/05-one-block"), path("lessons/05-a-copy"));
    const std::string original = path("lessons/05-one-block/lesson.json");
    fs::last_write_time(original, fs::last_write_time(original) - std::chrono::hours(1));
    fs::remove(path("lessons/07-pretend/main.cpp"));
    fs::rename(path("lessons/09-pretend"), path("lessons/9 pretend"));
    const std::string twin =
        "05-a-copy is left out of the course, because lessons/05-one-block has";
    const std::string half = "07-pretend is left out of the course, because it has no main.cpp.";
    const std::string output = ends_with(0, make({"progress"}));
    for (const std::string& text : {twin, half, cat("its name must be two"), cat("0 of 16 passed")})
      CHECK_MESSAGE(has(output, text), output);
    CHECK(has(ends_with(0, make({"lesson05"})), twin));
    CHECK(has(ends_with(2, warpup({"hint", "7"})), half));
    CHECK(!has(ends_with(0, make({"lesson06"})), "warning"));
  }

  TEST_CASE_FIXTURE(Kit, "with no solutions the course works, and what needs one says so") {
    save("05", "PASS");
    ends_with(0, make({"lesson05"}));
    fs::rename(path("solutions"), path("away"));
    for (const char* goal : {"solution05", "solve05", "diff05"})
      CHECK(has(ends_with(2, make({goal})), "this copy of the kit has no solution for lesson 05"));
    CHECK(standing("05") == "passed");
    CHECK(backups().empty());
    CHECK(!has(ends_with(0, make({"hint05", "ARGS=3"})), "make diff"));
    CHECK(has(ends_with(0, make({"reset05", "lesson05", "map05"})), "verdict on 05: todo"));
    fs::rename(path("away"), path("solutions"));
    CHECK(has(ends_with(0, make({"solve05"})), "is now the solution"));
  }
}
