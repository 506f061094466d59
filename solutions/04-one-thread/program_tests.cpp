#include "tests/integration/harness.hpp"

TEST_SUITE("programs/04-one-thread") {
  TEST_CASE("the program that is built by hand is right") {
    CHECK(run_program("warpup", {"check", "lessons/04-one-thread/by_hand.cu"}).exit_code == 0);
  }
}
