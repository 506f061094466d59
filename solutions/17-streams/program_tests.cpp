#include "tests/integration/harness.hpp"

TEST_SUITE("programs/17-streams") {
  TEST_CASE("the map has the usual size") {
    CHECK(says(run_program("solution17", {"--map"}), "for n = 600."));
  }
}
