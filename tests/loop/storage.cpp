// .warpup/progress when things go wrong.

#include "kit.hpp"

TEST_SUITE("storage") {
  TEST_CASE_FIXTURE(Kit, "a damaged file is set aside whole, and what is left of it counts") {
    save("01", "PASS");
    ends_with(0, make({"lesson01"}));
    const std::string whole = text_of(path(".warpup/progress"));
    const std::string damaged = whole.substr(0, whole.size() - 9) + std::string("\0\xFF", 2);
    for (const std::string& text : {damaged, std::string()}) {
      const size_t earlier = backups().size();
      write(".warpup/progress", text);
      const std::string output = ends_with(0, make({"progress"}));
      CHECK(has(output, text.empty() ? "0 of 18 passed" : "1 of 18 passed"));
      const size_t at = output.find(".warpup/backups/");
      REQUIRE_MESSAGE(at != std::string::npos, output);
      CHECK(text_of(path(output.substr(at, output.find(". ", at) - at))) == text);
      CHECK(!has(ends_with(0, make({"progress"})), "damaged"));
      CHECK(backups().size() == earlier + 1);
    }
  }

  TEST_CASE_FIXTURE(Kit, "a newer format is never overwritten, and work goes on") {
    const std::string newer = "warpup progress, format 3\n{\"anything\": 1}\n";
    write(".warpup/progress", newer);
    for (const char* goal : {"lesson01", "hint01", "solve01", "reset01"})
      CHECK(has(ends_with(0, make({goal})), "is from a newer warpup"));
    CHECK(has(ends_with(2, make({"progress"})), "error: .warpup/progress is from a newer warpup"));
    CHECK(text_of(path(".warpup/progress")) == newer);
  }

  TEST_CASE_FIXTURE(Kit, "with nowhere to save, lessons and hints still work") {
    write(".warpup", "");  // even root cannot write into this
    save("01", "PASS");
    const std::string output = ends_with(0, make({"lesson01", "hint01"}));
    CHECK(has(output, "verdict on 01: passed"));
    CHECK(has(output, "`make hint01 ARGS=2` gives the next one"));
    CHECK(has(output, "warning: your progress is not saved"));
  }

  TEST_CASE_FIXTURE(Kit, "many at once lose nothing") {
    ends_with(0, make({"progress"}));
    const std::string output = ends_with(
        0,
        warpup::run({inside({"bash", "-c", "for n in {1..18}{,,}; do make hint$n & done; wait"})}));
    CHECK(!has(output, "warning"));
    for (int lesson = 1; lesson <= 18; ++lesson)
      CHECK(has(standing(cat(lesson / 10, lesson % 10)), "3 hints"));
  }

  TEST_CASE_FIXTURE(Kit, "another machine's pass counts here, for the same text") {
    const Kit instance;
    instance.save("05", "PASS\n");
    ends_with(0, instance.make({"lesson05"}));
    fs::create_directories(path(".warpup/elsewhere"));
    fs::copy(instance.path(".warpup/progress"), path(".warpup/elsewhere/i-123"));
    CHECK(standing("05") == "not started");
    save("05", "PASS\r\n");
    CHECK(standing("05") == "passed");
  }
}
