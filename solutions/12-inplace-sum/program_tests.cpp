#include "tests/inside/looking.hpp"

TEST_SUITE("ptx/12-inplace-sum") {
  TEST_CASE("--type chooses the instantiation") {
    const Finished shown = assembly_of(subject(), this_lesson().starter, {"--type", "double"});
    CHECK(says(shown, "sum_kernel<double, double>"));
    CHECK(says(shown, "load 8 bytes, global"));
    CHECK(!says(shown, "sum_kernel<float"));
  }
}
