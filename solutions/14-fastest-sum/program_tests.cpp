#include "tests/inside/looking.hpp"

TEST_SUITE("programs/14-fastest-sum") {
  TEST_CASE("the sum works on ints, and only a GPU can verify NVIDIA's") {
    const LessonRun run = run_lesson("solution14", {"--n", "10007", "--type", "int"});
    INFO(run.output);
    CHECK(run.row("tuned").at("type") == "int");
    CHECK(run.row("tuned").at("verified") == true);
    CHECK(run.row("cub").at("verified") == has_gpu());
  }
}

TEST_SUITE("ptx/14-fastest-sum") {
  TEST_CASE("wide loads show as such") {
    const Finished shown = assembly_of(
        subject(), WARPUP_ROOT "/solutions/14-fastest-sum/answers/both_optional_steps.cu");
    require_no_noise(shown);
    CHECK(says(shown, "load 16 bytes, global"));
  }
}
