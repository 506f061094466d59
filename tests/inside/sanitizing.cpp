// `make sanitize`: on captured output, with a pretend tool, and with the real one.

#include "looking.hpp"
#include "tools/inside/sanitizer_output.hpp"

using namespace warpup::inside;

namespace {

ToolRun run_that_printed(const std::string& output, std::optional<std::string> ending = "") {
  ToolRun run;
  run.exit_code = 0;
  run.output = output;
  run.last_size = "n = 1,000";
  run.ending = std::move(ending);
  return run;
}

Finding only_finding(const std::string& name, const char* file = "starter.cu",
                     std::optional<std::string> ending = "") {
  const Sanitized read =
      read_sanitizer(run_that_printed(captured(name + ".txt"), std::move(ending)), file);
  REQUIRE(read.kind == Sanitized::found);
  REQUIRE(read.findings.size() == 1);
  return read.findings[0];
}

// A line of the driver's log, in the form that CUDA 13.2's memcheck gives it.
std::string logged(const std::string& text) {
  return "========= CUDA API " + text +
         "\n=========     Saved host backtrace up to driver entry point at error\n========= \n";
}

// Returns captured output with `text` put in front of the first record that starts with `head`.
std::string with_inserted(std::string output, const std::string& head, const std::string& text) {
  return output.insert(output.find("========= " + head), text);
}

Sanitized read_output(const std::string& output, std::optional<std::string> ending = "") {
  return read_sanitizer(run_that_printed(output, std::move(ending)), "starter.cu");
}

}  // namespace

TEST_SUITE("findings") {
  TEST_CASE("an overrun is one finding, without the failed calls that follow from it") {
    const Finding finding = only_finding("overrun");
    CHECK(finding.lines == std::vector{16});
    CHECK(explain(finding).what ==
          "Invalid __global__ read of size 4 bytes, by thread 231 of block 3, past the end of a "
          "buffer of 4000 bytes");
  }

  TEST_CASE("repeats are folded, and a race names both of its lines") {
    CHECK(only_finding("race").lines == std::vector{34});
    CHECK(only_finding("race").times == 3);
    CHECK(only_finding("race_of_two_lines", "other_bugs.cu").lines == std::vector{26, 28});
    CHECK(contains(explain(only_finding("misaligned", "other_bugs.cu")).what, "misaligned"));
  }

  TEST_CASE("the line is the student's, also when the access is in a header") {
    CHECK(only_finding("unset").lines == std::vector{48});
    CHECK(contains(explain(only_finding("unset")).help, "cudaMemset"));
    CHECK(only_finding("failed_check", "other_bugs.cu", std::nullopt).lines == std::vector{51});
  }

  TEST_CASE("a refused launch is told from other failed calls") {
    CHECK(starts_with(explain(only_finding("bad_launch")).what, "a launch was refused"));
  }

  TEST_CASE("the driver's log is no finding, although the tool counts its lines as errors") {
    const std::string log = logged("Error: Failed to allocate physical memory") +
                            logged("Warning: Selective device code recompilation in progress.");
    CHECK(read_output(log + "========= ERROR SUMMARY: 2 errors\n").kind == Sanitized::clean);
    CHECK(read_output(log + "========= ERROR SUMMARY: 3 errors\n").kind == Sanitized::failed);
    CHECK(read_output(log).kind == Sanitized::failed);
    const Sanitized stopped =
        read_output(log + "========= ERROR SUMMARY: 2 errors\n", std::nullopt);
    REQUIRE(stopped.findings.size() == 1);
    CHECK(starts_with(stopped.findings[0].headline, "The program did not finish"));
  }

  TEST_CASE("the driver's log neither adds to a fault nor hides it") {
    for (const char* head : {"Invalid", "Program hit", "ERROR SUMMARY"}) {
      const Sanitized read = read_output(
          with_inserted(captured("overrun.txt"), head, logged("Error: Sticky error detected")));
      REQUIRE(read.findings.size() == 1);
      CHECK(explain(read.findings[0]).what == explain(only_finding("overrun")).what);
    }
  }

  TEST_CASE("the driver's log explains the failed call next to it") {
    for (const char* head : {"Program hit", "\n========= Program hit"}) {
      const Sanitized read = read_output(
          with_inserted(captured("bad_launch.txt"), head, logged("Error: The block is too big")));
      REQUIRE(read.findings.size() == 1);
      CHECK(explain(read.findings[0]).what ==
            "a launch was refused: invalid argument (cudaErrorInvalidValue). The driver says: The "
            "block is too big");
    }
  }

  TEST_CASE("clean takes the tool's word and the program's") {
    const auto kind_of = [](const ToolRun& run) { return read_sanitizer(run, "starter.cu").kind; };
    const std::string clean = captured("clean.txt");
    CHECK(kind_of(run_that_printed(clean)) == Sanitized::clean);
    CHECK(kind_of(run_that_printed("no newline" + captured("clean_of_races.txt"))) ==
          Sanitized::clean);
    CHECK(kind_of(run_that_printed(clean, std::nullopt)) == Sanitized::found);
    CHECK(kind_of(run_that_printed("")) == Sanitized::failed);
    CHECK(kind_of(run_that_printed("========= ERROR SUMMARY: 3 errors\n")) == Sanitized::failed);
    CHECK(kind_of(run_that_printed(captured("never_started.txt"))) == Sanitized::failed);
    CHECK(kind_of(run_that_printed("========= Error: Device not supported\n" + clean)) ==
          Sanitized::failed);
    ToolRun never_began = run_that_printed(clean), failing = never_began;
    never_began.last_size = "";
    failing.exit_code = 139;
    CHECK(kind_of(never_began) == Sanitized::failed);
    CHECK(kind_of(failing) == Sanitized::failed);
  }
}

TEST_SUITE("sanitize") {
  TEST_CASE("nothing that could hang is launched, by either command") {
    for (const std::string answer : {"endless loop", "divergent barrier", "divergent shuffle"}) {
      for (const char* command : {"sanitize", "profile"}) {
        const ToolSession session =
            look_with(command, kFixture, {}, {"ANSWER=" + answer, "WARPUP_EMU_STEPS=1000000"});
        INFO(answer, "\n", session.output);
        CHECK(session.calls.empty());
        CHECK(session.exit_code == 1);
        CHECK(says(session, "could hang the GPU"));
      }
    }
  }

  TEST_CASE("a bad access stops the other tools, which would let the kernel go on") {
    const ToolSession session =
        look_with("sanitize", kFixture, {}, {"memcheck=overrun", "ANSWER=overrun"});
    CHECK(session.calls.size() == 2);
    CHECK(count_with(session.calls, "--tool memcheck") == 2);
  }

  TEST_CASE("what the emulator found is not passed as clean") {
    const ToolSession session = look_with("sanitize", kFixture, {}, {"ANSWER=race"});
    CHECK(session.exit_code == 1);
    CHECK(says(session, "racecheck sees shared memory only"));
    CHECK(!says(session, "Clean:"));
  }

  TEST_CASE("a tool that fails gives no verdict, and neither does skipping everything") {
    const ToolSession session = look_with("sanitize", kFixture, {}, {"SAYS=Segmentation fault"});
    CHECK(session.exit_code == 4);
    CHECK(says(session, "memcheck did not run"));
    CHECK(!says(session, "Clean:"));
    const ToolSession skipped = look_with("sanitize", kFixture, {}, {"WARPUP_SKIP=grid"});
    CHECK((skipped.exit_code == 4 && skipped.calls.empty()));
  }
}

TEST_SUITE("plans") {
  TEST_CASE("every GPU lesson's solution can do what its plans ask") {
    for (const LessonFiles& lesson : solved_lessons(".cu")) {
      const Built program = solution_of(lesson);
      const ToolSession sanitized = look_with("sanitize", program, {}, {"RUNS=1"});
      CHECK_MESSAGE(says(sanitized, "Clean:"), sanitized.output);
      const ToolSession profiled = look_with("profile", program, {"--n", "1024"}, {"RUNS=1"});
      CHECK_MESSAGE(profiled.exit_code == 0, profiled.output);
      CHECK((fits_the_screen(sanitized) && fits_the_screen(profiled)));
    }
  }
}
