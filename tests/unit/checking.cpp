#include "common/run/checking.hpp"

#include <doctest/doctest.h>

#include <csignal>

#include "common/core/program.hpp"
#include "common/jobs/add.hpp"
#include "common/run/messages.hpp"
#include "common/run/watchdog.hpp"

using namespace warpup;

namespace {

Answer sent(const std::vector<Message>& messages) {
  Answer checker;
  checker.started = true;
  checker.messages = messages;
  return checker;
}

}  // namespace

TEST_SUITE("checking") {
  TEST_CASE("messages arrive whole, and apart from whatever the checked code prints") {
    const Answer answer = run_for_messages(
        {{"bash", "-c",
          R"(printf 'step\37two\nlines\37\37\35cut\37of' >>"$WARPUP_MESSAGES"; printf 'outcome\37\35')"}});
    CHECK(answer.messages == std::vector<Message>{{"step", "two\nlines", ""}});
    CHECK(answer.output == "outcome\37\35");
  }

  TEST_CASE("a row whose solution is absent is left out, and is not verified") {
    const Check check = read_check(gpu_add("row", {}), sent({{"absent", "solutions/a.cu"}}));
    CHECK((check.verdict == Verdict::passed && !check.is_verified));
    CHECK(check.summary == "left out, because this copy of the kit has no solutions/a.cu");
  }

  TEST_CASE("the student's own row is never left out, since any answer would then pass") {
    CHECK_THROWS_AS(read_check(gpu_add("row", {}).yours(), sent({{"absent", "a.cu"}})), Refusal);
  }

  TEST_CASE("only a checker that reaches its end can pass a row") {
    const Row row = gpu_add("row", {});
    const Message right = {"outcome", "0", "", "5"};
    CHECK(read_check(row, sent({right})).verdict == Verdict::passed);
    CHECK(read_check(row, sent({})).verdict == Verdict::wrong);
    CHECK(read_check(row, sent({{"report", "1", "race", "f", "1", "", ""}, right})).verdict ==
          Verdict::wrong);
    CHECK(read_check(row, sent({{"report", "0", "leak", "f", "1", "", ""}, right})).verdict ==
          Verdict::passed);
    CHECK(read_check(row, sent({{"report", "1", "unsupported", "f", "1", "", ""}})).verdict ==
          Verdict::todo);
  }

  TEST_CASE("a checker that is stopped from outside gives no verdict, and a crash is wrong") {
    const Row row = gpu_add("row", {});
    Answer checker = sent({{"case", "n = 5"}});
    for (const int signal : {SIGKILL, SIGTERM, SIGHUP, SIGXCPU, SIGXFSZ}) {
      checker.signal = signal;
      CHECK_THROWS_AS(read_check(row, checker), Refusal);
      CHECK_THROWS_AS(read_check(Row(row).demonstrates("race"), checker), Refusal);
    }
    for (const int signal : {SIGSEGV, SIGABRT}) {
      checker.signal = signal;
      CHECK(read_check(row, checker).verdict == Verdict::wrong);
    }
    checker.timed_out = true;
    CHECK_THROWS_AS(read_check(row, checker), Refusal);
    checker.messages.push_back({"report", "1", "race", "f", "1", "", ""});
    CHECK(read_check(row, checker).verdict == Verdict::wrong);
  }

  TEST_CASE("a checker that runs out of time is blamed only for minutes of work on a small case") {
    const auto timed_out = [](const char* size, long cpu_seconds) {
      Answer checker = sent({{"case", size}});
      checker.timed_out = true;
      checker.cpu_seconds = cpu_seconds;
      return read_check(gpu_add("row", {}), checker).verdict;
    };
    CHECK(timed_out("n = 1,025", 590) == Verdict::wrong);
    CHECK_THROWS_AS(timed_out("n = 1,025", 2), Refusal);
    CHECK_THROWS_AS(timed_out("n = 1,025,000", 590), Refusal);
  }

  TEST_CASE("a native run's time limit follows the speed that the code has shown") {
    CHECK(cpu_time_limit({1'000'000, 0.001}, 10'000'000) == 10);
    CHECK(cpu_time_limit({1'000'000, 0.1}, 10'000'000) == doctest::Approx(100));
    const auto quadratic = [](double n) { return n * n * 1e-10; };
    CHECK(cpu_time_limit({4'000, quadratic(4e3)}, 1'000'000) > quadratic(1e6));
  }

  TEST_CASE("an optional goal and a demonstration leave the verdict alone") {
    const std::vector<Message> unmet = {{"goal", "0", ""}, {"outcome", "0", "", "5"}};
    const Goal goal{"goal", {}};
    CHECK(read_check(gpu_add("row", {}).goal(goal), sent(unmet)).verdict == Verdict::todo);
    CHECK(read_check(gpu_add("row", {}).goal(goal.optional()), sent(unmet)).verdict ==
          Verdict::passed);
    CHECK(read_check(gpu_add("row", {}).demonstrates("race"),
                     sent({{"report", "1", "race", "f", "1", "", ""}}))
              .verdict == Verdict::passed);
  }
}
