// --json and --csv replace only files of their own kind.

#include "harness.hpp"

namespace {

Finished run_with_output(Words flags) {
  flags.insert(flags.end(), {"--n", "1k"});
  return run_program("fixture-cpu", flags);
}

}  // namespace

TEST_SUITE("command-line") {
  TEST_CASE("a results file replaces no other kind of file, even through a link") {
    const ScratchFolder scratch;
    const std::string file = scratch.file("exercice à moi.cu"), link = scratch.file("link.json");
    std::filesystem::create_symlink(file, link);
    for (const char* text : {"int main() {}\n", "{\"format\": 1}\n", "lesson,grade\n06,A\n"}) {
      REQUIRE(warpup::write_file(file, text));
      for (const Words& flags : {Words{"--json", file}, {"--csv", file}, {"--json", link}}) {
        const Finished run = run_with_output(flags);
        CHECK(run.exit_code == 2);
        CHECK(says(run, "already exists and is not a"));
        CHECK(!says(run, "a fixture on the CPU"));
        CHECK(warpup::read_file(file) == text);
      }
    }
  }

  TEST_CASE("a results file replaces an empty file and its own kind, but not the other format") {
    const ScratchFolder scratch;
    const std::string json = scratch.file("a"), csv = scratch.file("b");
    CHECK(says(run_with_output({"--json", json, "--csv", scratch.file("./a")}), "the same file"));
    REQUIRE(warpup::write_file(csv, ""));
    std::filesystem::copy(WARPUP_ROOT "/tests/report/data/old_demo.json", json);
    for (int time = 0; time < 2; ++time) {
      CHECK(run_with_output({"--json", json, "--csv", csv}).exit_code == 0);
      for (const std::string& path : {json, csv}) {
        std::string from_windows = "\xEF\xBB\xBF" + warpup::read_file(path).value_or("");
        warpup::replace_all(from_windows, "\n", "\r\n");
        REQUIRE(warpup::write_file(path, from_windows));
      }
    }
    CHECK(run_with_output({"--json", csv}).exit_code == 2);
    CHECK(run_with_output({"--csv", json}).exit_code == 2);
  }

  TEST_CASE("results can go to standard output, and a log that it leads to keeps its text") {
    CHECK(says(run_with_output({"--json", "/dev/stdout", "--csv", "/dev/null"}), "\"format\": 1"));
    const ScratchFolder scratch;
    const auto redirected = [&](const char* how) {
      REQUIRE(warpup::write_file(scratch.file("log"), "earlier\n"));
      CHECK(warpup::run({{"bash", "-c", cat("\"$0\" --n 1k --json /dev/stdout ", how, " \"$1\""),
                          program_path("fixture-cpu"), scratch.file("log")}})
                .succeeded());
      return warpup::read_file(scratch.file("log")).value_or("");
    };
    CHECK(nlohmann::json::parse(redirected(">")).at("format") == 1);
    const std::string log = redirected(">>");
    CHECK(warpup::starts_with(log, "earlier\n"));
    CHECK(log.find("\"format\": 1") != std::string::npos);
  }
}
