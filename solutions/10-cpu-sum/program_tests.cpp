#include "tests/integration/harness.hpp"

TEST_SUITE("programs/10-cpu-sum") {
  TEST_CASE("the OpenMP race is found with one thread too") {
    CHECK(says(run_lesson("answer10-shared_total", {"--n", "1k"}, {"OMP_NUM_THREADS=1"}),
               "error: race"));
  }

  TEST_CASE("the float sum of 1/(i+1) sticks") {
    CHECK(says(run_lesson("solution10"), "15.403683"));
  }

  TEST_CASE("a race is found in a row that is skipped") {
    CHECK(run_lesson("answer10-shared_total", {"--n", "1k", "--skip", "OpenMP"}).exit_code == 1);
  }

  TEST_CASE("the demonstration of a race is not timed, and a sweep says why") {
    const LessonRun run = run_lesson("solution10", {"--sweep", "--up-to", "1e4"});
    CHECK_MESSAGE(says(run, "shared += demo of a race"), run.output);
    CHECK(run.row("shared +=").at("median_ms").is_null());
  }
}
