#include "tests/inside/looking.hpp"

TEST_SUITE("programs/03-optimizer") {
  TEST_CASE("the builds differ as the lesson says") {
    const Finished before = assembly_of(subject(), this_lesson().starter);
    CHECK(says(before, "add: calls plus in a loop"));
    CHECK(!says(before, "floats at a time"));
    const Finished after = assembly_of(subject(), this_lesson().solution);
    INFO(after.output);
    CHECK(says(after, "-O0 add: adds 1 float at a time"));
    CHECK(says(after, "-O3 add: adds 4 floats at a time"));
    CHECK(says(after, "sum[i] = a[i] + b[i];"));
    CHECK(contains(after.output, "\n>> "));
    const Finished one = assembly_of(subject(), this_lesson().solution, {"--build", "o0"});
    CHECK((says(one, " ret") && !says(one, "-O3")));
  }

  TEST_CASE("a build that the lesson lacks is refused") {
    check_refusal({"asm", "03", "--solution", "--build", "o2"}, "o0, o3, native, omp");
  }
}
