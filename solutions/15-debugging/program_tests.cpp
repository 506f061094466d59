#include "tests/inside/looking.hpp"

TEST_SUITE("programs/15-debugging") {
  TEST_CASE("the hunt finds the solution right, and refuses the case that could hang") {
    const LessonCopy lesson(this_lesson().solution);
    const std::string hunt = lesson.for_emulator("hunt.cu");
    for (const char* which : {"1", "2", "3", "5"}) CHECK(warpup::run({{hunt, which}}).succeeded());
    CHECK(says(warpup::run({{hunt, "4"}}), "could hang a GPU"));
    CHECK(says(warpup::run({{hunt, "1", "1e6"}}), "plain digits"));
  }

  TEST_CASE("faulty rows run on the input that shows the fault, and the barrier case never") {
    const ToolSession session =
        look_with("sanitize", {"starter15", this_lesson().starter}, {}, {"racecheck=race"});
    INFO(session.output);
    CHECK(session.exit_code == 1);
    CHECK(fits_the_screen(session));
    CHECK(count_with(session.calls, "--run-row=0 --cases=0 ") == 4);
    CHECK(count_with(session.calls, "--run-row=4 --cases=8 ") == 4);
    CHECK(count_with(session.calls, "--run-row=3") == 0);
    CHECK(says(session, "4: reverse tiles not run: a barrier that some threads skip could hang"));
    CHECK(says(session, "starter.cu:34: racecheck"));
    CHECK(says(session, "34 | if (t >= distance)"));
    CHECK(says(session, "1 finding."));
    CHECK(run_program("solution15", {"--run-row=3", "--cases=0"}).exit_code == 2);
  }
}

TEST_SUITE("gpu/15-debugging") {
  TEST_CASE("compute-sanitizer and cuda-gdb show what the lesson says") {
    const std::string sanitizer = toolkit_program("compute-sanitizer"),
                      debugger = toolkit_program("cuda-gdb");
    const LessonCopy lesson(this_lesson().starter);
    const std::string hunt = lesson.for_gpu("hunt.cu", {"-lineinfo"});
    const Finished overrun = warpup::run({{sanitizer, hunt, "1"}});
    if (says(overrun, "Device not supported"))
      skip("compute-sanitizer does not support this machine");
    CHECK(says(overrun, "Invalid __global__ read"));
    CHECK(says(overrun, "by thread (231,0,0) in block (3,0,0)"));
    CHECK(says(warpup::run({{sanitizer, "--tool", "racecheck", hunt, "2"}}),
               "Race reported between"));
    CHECK(says(warpup::run({{sanitizer, "--tool", "initcheck", "--print-limit", "1", hunt, "3"}}),
               "Uninitialized __global__ memory read"));
    CHECK(says(warpup::run({{sanitizer, hunt, "5", "300000"}}), "Program hit"));

    Words session = {debugger, "-q", "-batch", lesson.for_gpu("hunt.cu", {"-g", "-G"})};
    bool is_typed = false;
    for (const std::string& line : warpup::read_lines("lessons/15-debugging/README.md")) {
      if (line.rfind("```", 0) == 0) {
        is_typed = line == "```gdb";
      } else if (is_typed && line != "quit") {
        session.insert(session.end(), {"-ex", flattened(line.substr(0, line.find('#')))});
      }
    }
    const Finished debugged = warpup::run({session, {}, true, 120});
    CHECK_MESSAGE(says(debugged, "$1 = 999 $2 = 1000 $3 = "), debugged.output);
  }

  TEST_CASE("compute-sanitizer finds the bugs at their lines, and none in the solution") {
    const std::string tool = toolkit_program("compute-sanitizer");
    const ToolSession starter =
        look_with("sanitize", {"starter15", this_lesson().starter}, {}, {}, tool);
    if (says(starter, "Device not supported"))
      skip("compute-sanitizer does not support this machine");
    INFO(starter.output);
    CHECK(starter.exit_code == 1);
    for (const char* text : {"starter.cu:16: memcheck", "starter.cu:34: racecheck",
                             "starter.cu:48: initcheck", "a launch was refused", "4 findings."})
      CHECK_MESSAGE(says(starter, text), std::string(text));

    const ToolSession other =
        look_with("sanitize", {"other_bugs15", WARPUP_ROOT "/solutions/15-debugging/other_bugs.cu"},
                  {}, {}, tool);
    INFO(other.output);
    for (const char* text : {"misaligned address", "other_bugs.cu:26: racecheck",
                             "other_bugs.cu:51: memcheck", "racecheck sees shared memory only"})
      CHECK_MESSAGE(says(other, text), std::string(text));

    const ToolSession solution = look_with("sanitize", solution_of(this_lesson()), {}, {}, tool);
    CHECK_MESSAGE(solution.exit_code == 0, solution.output);
  }
}
