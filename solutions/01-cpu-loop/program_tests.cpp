#include "tests/integration/harness.hpp"

TEST_SUITE("programs/01-cpu-loop") {
  TEST_CASE("the program that is built by hand is right") {
    CHECK(run_program("warpup", {"check", "lessons/01-cpu-loop/by_hand.cpp"}).exit_code == 0);
  }
}
