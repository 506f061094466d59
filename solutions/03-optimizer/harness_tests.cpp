#include <doctest/doctest.h>

#include "lessons/03-optimizer/harness/assembly.hpp"

using namespace warpup;

TEST_SUITE("03-optimizer") {
  TEST_CASE("vector additions are recognized on x86 and Arm") {
    CHECK(first_vector_add(" 1c:\taddss  (%rsi),%xmm0\n 20:\tvaddps %ymm1,%ymm2,%ymm0\n") ==
          "vaddps %ymm1,%ymm2,%ymm0");
    CHECK(first_vector_add(" 1c:\tfadd\tv0.4s, v0.4s, v1.4s\n") == "fadd v0.4s, v0.4s, v1.4s");
    CHECK(first_vector_add(" 1c:\tfadd\ts0, s0, s1\n").empty());
  }
}
