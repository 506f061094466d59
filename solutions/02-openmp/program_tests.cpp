#include "tests/integration/harness.hpp"

TEST_SUITE("programs/02-openmp") {
  TEST_CASE("code that overruns on many threads is kept off the hardware in all its rows") {
    const LessonRun run =
        run_lesson("answer02-four_shares", {"--n", "10007"}, {"OMP_NUM_THREADS=16"});
    INFO(run.output);
    REQUIRE(run.exit_code == 1);
    CHECK(says(run, "8 threads not timed until it is right"));
    CHECK(run.row("one core, no OpenMP").at("median_ms") > 0);
  }
}
