// The flags, exit codes and files that every lesson shares, and the map.

#include "harness.hpp"

TEST_SUITE("command-line") {
  TEST_CASE("bad usage exits with 2 and names the cause") {
    const std::vector<std::pair<Words, const char*>> cases = {
        {{"--n", "0x"}, "'x' after the number"},
        {{"--n", "-5"}, "cannot be negative"},
        {{"--n", "1,5"}, "groups of three digits"},
        {{"--n"}, "--n"},
        {{"--n", "5", "--sweep"}, "excludes"},
        {{"--up-to", "1e5"}, "requires --sweep"},
        {{"--sweep", "--up-to", "999"}, "starts at 1e3"},
        {{"--type", "half"}, "not one of float, double and int"},
        {{"--type", "double"}, "only float"},
        {{"--seed", "-1"}, "not a whole number"},
        {{"--frobnicate"}, "--frobnicate"},
        {{"--json", "/no/such/folder/results.json"}, "cannot write"},
        {{"--csv", "."}, "Is a directory"},
    };
    for (const auto& entry : cases) {
      const Finished run = run_program("solution06", entry.first);
      INFO(run.output);
      CHECK(run.exit_code == 2);
      CHECK(says(run, entry.second));
    }
  }

  TEST_CASE("a size that cannot fit exits with 4 and shows the arithmetic") {
    for (const char* program : {"solution01", "solution06", "demo"}) {
      const Finished run = run_program(program, {"--n", "10000B"});
      INFO(run.output);
      CHECK(run.exit_code == 4);
      CHECK(says(run, "3 arrays × 10,000,000,000,000 × 4 bytes = 120,000 GB"));
    }
  }

  TEST_CASE("a size beyond the emulator's limit is refused too") {
    const Finished run =
        run_program("answer06-rounds_down", {"--n", "1M"}, {"WARPUP_EMU_MEMORY_MB=8"});
    CHECK(run.exit_code == 4);
    CHECK(says(run, "WARPUP_EMU_MEMORY_MB"));
  }

  TEST_CASE("a bad setting of the emulator's is bad usage, and not a wrong answer") {
    const Finished run = run_program("solution04", {}, {"WARPUP_EMU_STEPS=1e9"});
    CHECK(run.exit_code == 2);
    CHECK(says(run, "WARPUP_EMU_STEPS must be a whole number"));
  }

  TEST_CASE("--help lists the flags") {
    const Finished run = run_program("solution01", {"--help"});
    CHECK(run.exit_code == 0);
    for (const char* flag : {"--n", "--sweep", "--type", "--json", "--csv", "--skip", "--seed"})
      CHECK(says(run, flag));
  }

  TEST_CASE("--up-to ends a sweep at the last power of ten that it allows") {
    const LessonRun run = run_lesson("solution01", {"--sweep", "--up-to", "99,999"});
    REQUIRE(run.json.at("rows").size() == 2);
    CHECK(run.json.at("rows").back().at("n") == 10'000);
  }

  TEST_CASE("a mistake is not buried under other rows' times, unless a results file wants them") {
    const std::string program = "answer04-host_pointers_in_the_launch";
    const Finished run = run_program(program, {"--n", "10007"});
    CHECK(run.exit_code == 1);
    CHECK(says(run, "error: host-pointer-on-device"));
    CHECK(!says(run, "Timed:"));
    CHECK(!says(run, "printed; it runs twice"));
    CHECK(says(run_lesson(program, {"--n", "10007"}), "Timed:"));
  }

  TEST_CASE("the JSON has the promised fields") {
    const LessonRun run =
        run_lesson("solution14", {"--n", "10'007", "--type", "int", "--seed", "5"});
    INFO(run.output);
    CHECK(run.json.at("format") == 1);
    CHECK(run.json.at("machine").at("gpu").is_null() == !has_gpu());
    const auto tuned = run.row("tuned");
    CHECK(tuned.at("n") == 10007);
    CHECK(tuned.at("type") == "int");
    CHECK(tuned.at("verified") == true);
    CHECK(tuned.at("runs_on") == (has_gpu() ? "gpu" : "emulator"));
    CHECK(run.row("cub").at("verified") == has_gpu());
    CHECK(run.row("CPU, all cores").at("median_ms") > 0);
  }

  TEST_CASE("a skipped row is checked and not timed") {
    for (const LessonRun& run :
         {run_lesson("solution10", {"--n", "1k", "--skip", "PAIRWISE"}),
          run_lesson("solution10", {"--n", "1k"}, {"WARPUP_SKIP=pair,pairwise"})}) {
      CHECK(run.row("pairwise").at("median_ms").is_null());
      CHECK(run.row("pairwise").at("verified") == true);
      CHECK(run.row("sequential").at("median_ms") > 0);
    }
    CHECK(run_lesson("answer10-shared_total", {"--n", "1k", "--skip", "OpenMP"}).exit_code == 1);
  }

  TEST_CASE("a sweep says why a row has no times") {
    const Words sweep = {"--sweep", "--up-to", "1e4", "--skip", "pairwise"};
    const Finished run = run_program("solution10", sweep);
    INFO(run.output);
    CHECK(says(run, "pairwise skipped"));
    CHECK(says(run, "shared += demo of a race"));
    CHECK(says(run_program("solution06", sweep), "grid needs a GPU") == !has_gpu());
  }

  TEST_CASE("the OpenMP race is found with one thread too") {
    CHECK(says(run_lesson("answer10-shared_total", {"--n", "1k"}, {"OMP_NUM_THREADS=1"}),
               "error: race"));
  }

  TEST_CASE("code that overruns on many threads is kept off the hardware in all its rows") {
    const LessonRun run =
        run_lesson("answer02-four_shares", {"--n", "10007"}, {"OMP_NUM_THREADS=16"});
    INFO(run.output);
    REQUIRE(run.exit_code == 1);
    CHECK(says(run, "8 threads not timed until it is right"));
    CHECK(run.row("one core, no OpenMP").at("median_ms") > 0);
  }

  TEST_CASE("the float sum of 1/(i+1) sticks") {
    CHECK(says(run_lesson("solution10"), "15.403683"));
  }

  TEST_CASE("the CSV has a line for each row, in a path with spaces and accents") {
    const ScratchFolder scratch;
    const std::string path = scratch.file("mes résultats.csv");
    CHECK(run_program("solution04", {"--n", "1k", "--csv", path}).exit_code == 0);
    const Words lines = warpup::read_lines(path);
    REQUIRE(lines.size() == 4);
    CHECK(lines[0].rfind("lesson,verdict,name,table,n,type,runs_on,verified,median_ms,", 0) == 0);
    CHECK(lines[1].rfind("04-one-thread,passed,\"CPU, one core\",add,1000,float,cpu,true,", 0) ==
          0);
  }

  TEST_CASE("there is no color in a pipe") {
    CHECK(run_program("starter05", {"--n", "1k"}).output.find('\x1b') == std::string::npos);
  }
}

TEST_SUITE("map") {
  TEST_CASE("a right grid has each block in its place") {
    const Finished run = run_program("solution06", {"--map"});
    INFO(run.output);
    CHECK(run.exit_code == 0);
    CHECK(says(run, "add_kernel<<<3, 256>>>: 600 of its 768 threads"));
    CHECK(says(run, "256 " + std::string(32, '1') + " block 1, threads 0-31"));
    CHECK(says(run, "with no gap"));
  }

  TEST_CASE("a vector has the usual size, and a matrix a square one") {
    CHECK(says(run_program("solution17", {"--map"}), "for n = 600."));
    CHECK(says(run_program("solution16", {"--map"}), "for n = 1,024."));
  }

  TEST_CASE("one block is drawn by its threads") {
    const Finished run = run_program("solution05", {"--map"});
    INFO(run.output);
    CHECK(says(run, "288 23456789012345678901234567890123 block 0, threads 32-63"));
  }

  TEST_CASE("gaps and overlaps stand out") {
    CHECK(says(run_program("answer06-rounds_down", {"--map"}),
               ". marks 88 elements that no thread writes"));
    CHECK(says(run_program("answer06-stride_of_one_block", {"--map"}),
               "# marks 344 elements that several threads write"));
  }

  TEST_CASE("a tree is drawn step by step") {
    const Finished run = run_program("solution11", {"--map"});
    INFO(run.output);
    CHECK(says(run, "step 1 " + std::string(32, 'W') + std::string(32, 'r') + " threads 0-127"));
    CHECK(says(run, "step 8 W" + std::string(63, '.') + " thread 0"));
  }

  TEST_CASE("a fault is reported with what was drawn up to it") {
    const Finished run = run_program("answer06-no_bounds_guard", {"--map", "--n", "40"});
    CHECK(run.exit_code == 1);
    CHECK(says(run, "out-of-bounds"));
    CHECK(says(run, "block 0, threads 32-39"));
  }

  TEST_CASE("there is nothing to draw") {
    CHECK(says(run_program("starter04", {"--map"}), "No kernel ran"));
    CHECK(run_program("solution01", {"--map"}).exit_code == 2);
    CHECK(run_program("solution06", {"--map", "--n", "1M"}).exit_code == 2);
  }
}
