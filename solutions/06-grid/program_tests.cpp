#include "tests/inside/looking.hpp"

TEST_SUITE("programs/06-grid") {
  TEST_CASE("the exercise has no other type to show") {
    check_refusal({"asm", "06", "--solution", "--type", "int"}, "only float");
  }

  TEST_CASE("the map has each block in its place") {
    CHECK(says(run_program("solution06", {"--map"}),
               "add_kernel<<<3, 256>>>: 600 of its 768 threads"));
  }
}
