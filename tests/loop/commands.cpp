// progress, hint, diff, solve and reset, through make.

#include <algorithm>
#include <set>

#include "kit.hpp"
#include "student.hpp"

TEST_SUITE("commands") {
  TEST_CASE_FIXTURE(Kit, "progress shows every lesson in 80 by 24, and builds and writes nothing") {
    const std::string output = ends_with(0, make({"progress"}));
    CHECK(has(output, "> 01  about cpu-loop"));
    CHECK(has(output, "  18  about pretend"));
    CHECK(has(output, "0 of 18 passed"));
    CHECK(!has(output, "compiling"));
    CHECK(!has(output, "\x1b"));
    CHECK(!fs::exists(path(".warpup")));

    fs::remove(path("fakes/cmake"));  // from now on it needs no build at all
    write("scripts/build.sh", "exit 1\n");
    const std::string again = ends_with(0, make({"progress"}));
    CHECK(std::count(again.begin(), again.end(), '\n') < 24);
  }

  TEST_CASE_FIXTURE(Kit, "hints come one at a time, and earlier ones stay within reach") {
    const auto numbers = [&](const Words& goals) {
      const std::string output = ends_with(0, make(goals));
      std::string shown;
      for (const char* number : {"1", "2", "3"})
        shown += has(output, cat("Hint ", number, " of 3")) ? number : "";
      return shown;
    };
    CHECK(numbers({"hint05"}) == "1");
    CHECK(numbers({"hint5"}) == "2");
    CHECK(numbers({"hint05", "ARGS=1"}) == "1");
    CHECK(numbers({"hint06"}) == "1");
    CHECK(numbers({"hint05"}) == "3");
    CHECK(numbers({"hint05"}) == "123");
    CHECK(has(standing("05"), "3 hints"));
    CHECK(has(ends_with(2, make({"hint05", "ARGS=4"})), "has hints 1 to 3, and no '4'"));
  }

  TEST_CASE_FIXTURE(Kit, "diff is blind to CRLF and a BOM, and has color only on a terminal") {
    const std::string plain = ends_with(0, make({"diff02"}));
    CHECK(has(plain, "--- lessons/02-openmp/exercise.cpp\n"));
    CHECK(has(plain, "\n+#pragma omp parallel for\n"));
    CHECK(!has(plain, "\x1b"));
    Student student(*this, {"make", "diff02"});
    student.see("+#pragma omp parallel for");
    CHECK(has(student.all_bytes(), "\x1b[32m+#pragma"));

    std::string windows = "\xEF\xBB\xBF";
    for (const std::string& line : warpup::read_lines(solution_file("02", "exercise")))
      windows += line + "\r\n";
    save("02", windows);
    CHECK(has(ends_with(0, make({"diff02"})), "is the same as the solution"));
  }

  TEST_CASE_FIXTURE(Kit, "solve and reset keep each version, byte for byte, and say where") {
    const Words versions = {"\xEF\xBB\xBFone\r\n", "two", std::string("t\0ree", 5), ""};
    for (size_t i = 0; i < versions.size(); ++i) {
      save("05", versions[i]);
      const std::string output = ends_with(0, make({i % 2 == 0 ? "solve05" : "reset05"}));
      CHECK(text_of(exercise("05")) ==
            text_of(solution_file("05", i % 2 == 0 ? "exercise" : "starter")));
      const size_t at = output.find(".warpup/backups/05-one-block-");
      REQUIRE(at != std::string::npos);
      CHECK(text_of(path(output.substr(at, output.find('\n', at) - at))) == versions[i]);
    }
    CHECK(has(ends_with(0, make({"reset05"})), "is the starter already"));
    std::multiset<std::string> kept;
    for (const std::string& backup : backups()) kept.insert(text_of(backup));
    CHECK(kept == std::multiset<std::string>(versions.begin(), versions.end()));
  }

  TEST_CASE_FIXTURE(Kit, "with no backup, nothing changes") {
    save("05", "mine");
    write(".warpup/backups", "in the way");
    for (const char* goal : {"solve05", "reset05"}) {
      CHECK(has(ends_with(2, make({goal})), "Your exercise was not changed."));
      CHECK(text_of(exercise("05")) == "mine");
    }
  }

  TEST_CASE_FIXTURE(Kit, "a deleted exercise is named, and reset brings it back") {
    fs::remove(exercise("01"));
    CHECK(standing("01") == "its file is missing");
    for (const char* goal : {"lesson01", "diff01"})
      CHECK(has(ends_with(2, make({goal})), "exercise.cpp is missing. `make reset01`"));
    ends_with(0, make({"reset01"}));
    CHECK(standing("01") == "not started");
  }

  TEST_CASE_FIXTURE(Kit, "an exercise that is a link stays one") {
    write("elsewhere.cu", "mine");
    fs::remove(exercise("05"));
    fs::create_symlink(path("elsewhere.cu"), exercise("05"));
    ends_with(0, make({"reset05"}));
    CHECK(fs::is_symlink(exercise("05")));
    CHECK(text_of(backups().at(0)) == "mine");
  }

  TEST_CASE_FIXTURE(Kit, "a pass by solve is shown as that, and the same text by hand is not") {
    for (const char* number : {"05", "06"})
      REQUIRE(warpup::write_file(solution_file(number, "exercise"), "PASS\n"));
    ends_with(0, make({"solve05"}));
    CHECK(standing("05") == "the solution, not run yet");
    save("06", "PASS\n");
    CHECK(has(ends_with(0, make({"lesson05", "lesson06", "progress"})),
              "2 of 18 passed, 1 with the solution"));
    CHECK(standing("05") == "passed with the solution");
    CHECK(standing("06") == "passed");
  }
}
