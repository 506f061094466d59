#include "tests/inside/looking.hpp"

TEST_SUITE("programs/07-timing") {
  TEST_CASE("the demonstrations are timed wherever there is a GPU") {
    const LessonRun run = run_lesson("solution07", {"--n", "100k"});
    int demonstrations = 0;
    for (const auto& row : run.json.at("rows")) {
      if (row.at("demonstration") == false) continue;
      ++demonstrations;
      CHECK_MESSAGE(row.at("median_ms").is_null() == !has_gpu(), row.dump());
    }
    CHECK(demonstrations >= 2);
  }

  TEST_CASE("there is no kernel to profile") {
    check_refusal({"profile", "07", "--solution"}, "has no kernel");
  }
}
