// A checkout that was copied together with its build/ works on itself, and never on the original.

#include "kit.hpp"

TEST_SUITE("copies") {
  // A link would lead back to the original's program.
  const auto copy_program = [](const Kit& kit, const std::string& name) {
    fs::create_directories(kit.path("build/bin"));
    fs::copy(cat(WARPUP_BUILD, "/bin/", name), kit.path("build/bin/" + name));
    return kit.path("build/bin/" + name);
  };

  TEST_CASE_FIXTURE(Kit, "warpup uses the checkout that it lies in") {
    const std::string program = copy_program(*this, "warpup");
    save("06", "the copy's own text\n");
    // This only reads, so that a failure here leaves the real exercise alone.
    REQUIRE(has(ends_with(0, warpup::run({inside({program, "diff", "6"})})), "the copy's own"));
    ends_with(0, warpup::run({inside({program, "reset", "6"})}));
    CHECK(text_of(exercise("06")) == text_of(solution_file("06", "starter")));
    CHECK(backups().size() == 1);
  }

  TEST_CASE_FIXTURE(Kit, "a lesson's program quotes and names the files beside it") {
    const std::string program = copy_program(*this, "fixture-gpu");
    if (fs::exists(WARPUP_BUILD "/bin/fixture-gpu-check")) copy_program(*this, "fixture-gpu-check");
    std::string marked;
    for (const std::string& line :
         warpup::read_lines(WARPUP_ROOT "/tests/fixtures/gpu/exercise.cu"))
      marked += line + "  // in the copy\n";
    write("tests/fixtures/gpu/exercise.cu", marked);
    const std::string output =
        ends_with(1, warpup::run({inside({"ANSWER=overrun", program, "--n", "1000"})}));
    CHECK(has(output, "// in the copy"));
    CHECK(!has(output, WARPUP_ROOT "/"));
  }
}
