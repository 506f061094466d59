#include "tests/integration/harness.hpp"

TEST_SUITE("programs/05-one-block") {
  TEST_CASE("one block is drawn by its threads") {
    const Finished run = run_program("solution05", {"--map"});
    INFO(run.output);
    CHECK(says(run, "288 23456789012345678901234567890123 block 0, threads 32-63"));
  }

  TEST_CASE("the launch that is refused is not timed") {
    CHECK(run_lesson("solution05", {"--n", "1k"})
              .row("GPU, 2,048 threads")
              .at("median_ms")
              .is_null());
  }
}
