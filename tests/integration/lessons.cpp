// Every lesson, and the answers that students might give.

#include <algorithm>
#include <filesystem>
#include <map>

#include "harness.hpp"

namespace {

std::string number() { return subject().substr(0, 2); }

std::string solution_file(const std::string& stem) {
  const std::string path = cat(stem == "starter" ? "lessons/" : "solutions/", subject(), "/", stem);
  return path + (std::filesystem::exists(path + ".cu") ? ".cu" : ".cpp");
}

// Each top-level declaration, with the comment above it.
std::vector<Words> declarations_in(const std::string& path) {
  std::vector<Words> declarations(1);
  bool in_function = false;
  for (const std::string& line : warpup::read_lines(path)) {
    if (!line.empty() && line[0] != ' ' && line[0] != '#')
      in_function = line.back() == '{' || (in_function && line != "}");
    if (!line.empty()) declarations.back().push_back(line);
    if (line.empty() && !in_function) declarations.emplace_back();
  }
  return declarations;
}

bool has_text(const Words& lines, const std::string& text) {
  return std::any_of(lines.begin(), lines.end(),
                     [&](const std::string& line) { return line.find(text) != std::string::npos; });
}

size_t widest_line(const std::string& output) {
  size_t widest = 0, width = 0;
  for (const char c : output)
    widest = std::max(widest, width = c == '\n' ? 0 : width + ((c & 0xC0) != 0x80 ? 1 : 0));
  return widest;
}

void require_honest_rows(const LessonRun& run) {
  REQUIRE(!run.json.at("rows").empty());
  for (const auto& row : run.json.at("rows")) {
    INFO(row.dump());
    if (row.at("demonstration").get<bool>() || (row.at("runs_on") == "gpu" && !has_gpu())) {
      // Only lesson 07's demonstrations are about their times.
      CHECK(row.at("median_ms").is_null() == !(has_gpu() && run.json.at("lesson") == "07-timing"));
      continue;
    }
    CHECK(row.at("verified") == true);
    CHECK(row.at("median_ms").is_null() == (row.at("runs_on") == "emulator"));
    CHECK(row.at("impossible") == false);
    if (has_gpu() && row.at("note") != "skipped")
      CHECK((row.at("runs_on") == "emulator") == (row.at("note") == "for the emulator only"));
  }
}

}  // namespace

TEST_SUITE("lesson") {
  TEST_CASE("the solution passes, with no report") {
    const LessonRun run = run_lesson("solution" + number());
    INFO(run.output);
    CHECK(run.exit_code == 0);
    CHECK(run.json.at("verdict") == "passed");
    CHECK(run.json.at("lesson") == subject());
    CHECK(run.json.at("reports").empty());
    CHECK(!says(run, "note:"));
    CHECK(widest_line(run.output) <= 100);
    require_honest_rows(run);
  }

  TEST_CASE("the starter is still to do, and ends by pointing at a TODO") {
    const LessonRun run = run_lesson("starter" + number(), {"--n", "10k"});
    INFO(run.output);
    CHECK(run.exit_code == 3);
    CHECK(run.json.at("verdict") == "todo");
    CHECK(run.json.at("reports").size() == (subject() == "15-debugging" ? 5 : 0));
    const std::string last_line =
        run.output.substr(run.output.rfind('\n', run.output.size() - 2) + 1);
    const std::string file = solution_file("starter");
    REQUIRE(last_line.rfind(file + ":", 0) == 0);
    CHECK(has_text({warpup::read_lines(file).at(std::stoi(last_line.substr(file.size() + 1)) - 1)},
                   "TODO"));
  }

  TEST_CASE("starter and solution differ only inside the functions that have a TODO") {
    const std::vector<Words> solution = declarations_in(solution_file("exercise"));
    for (const Words& declaration : declarations_in(solution_file("starter"))) {
      if (declaration.front().rfind("#include", 0) == 0) continue;
      const auto body = std::find_if(declaration.begin(), declaration.end(),
                                     [](const std::string& line) { return line.back() == '{'; });
      const Words kept(declaration.begin(),
                       has_text(declaration, "TODO") ? body + 1 : declaration.end());
      const auto matches = [&](const Words& other) {
        return other.size() >= kept.size() && std::equal(kept.begin(), kept.end(), other.begin());
      };
      INFO(declaration.front());
      CHECK(std::any_of(solution.begin(), solution.end(), matches));
    }
    CHECK(!has_text(warpup::read_lines(solution_file("exercise")), "TODO"));
  }

  TEST_CASE("the listings in the solution's README are from the source") {
    std::string source = warpup::read_file(solution_file("exercise")).value_or("");
    for (const auto& entry : std::filesystem::directory_iterator("lessons/" + subject())) {
      if (entry.path().extension() == ".cuh")
        source += warpup::read_file(entry.path()).value_or("");
    }
    bool in_listing = false;
    for (const std::string& line : warpup::read_lines(cat("solutions/", subject(), "/README.md"))) {
      if (line.rfind("```", 0) == 0) {
        in_listing = line == "```cpp";
      } else if (in_listing) {
        CHECK_MESSAGE(flattened(source).find(flattened(line)) != std::string::npos, line);
      }
    }
  }

  TEST_CASE("the lesson is whole") {
    const Words readme = warpup::read_lines(cat("lessons/", subject(), "/README.md"));
    for (const char* heading :
         {"## Predict first", "## Your task", "## What to expect", "## Go further"})
      CHECK_MESSAGE(has_text(readme, heading), heading);
    const Words hints = warpup::read_lines(cat("lessons/", subject(), "/hints.md"));
    CHECK(std::count_if(hints.begin(), hints.end(), [](const std::string& line) {
            return line.rfind("## Hint ", 0) == 0;
          }) == 3);
    CHECK(!warpup::read_lines(cat("solutions/", subject(), "/README.md")).empty());
    CHECK(has_text(warpup::read_lines("lessons/README.md"), subject() + "/README.md"));
  }
}

TEST_SUITE("course") {
  TEST_CASE("each term of the glossary is in the lesson that it names") {
    const auto lower = [](std::string text) {
      for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      return flattened(text);
    };
    std::map<std::string, std::string> texts;
    for (const auto& entry : std::filesystem::directory_iterator("lessons"))
      texts[entry.path().filename().string().substr(0, 2)] =
          lower(warpup::read_file(entry.path() / "README.md").value_or(""));
    const Words lines = warpup::read_lines("lessons/README.md");
    const auto first = std::find(lines.begin(), lines.end(), "| term | meaning | lesson |");
    REQUIRE(lines.end() - first > 2);
    for (auto line = first + 2; line != lines.end(); ++line) {
      const std::string term = lower(line->substr(2, line->find_first_of(", ", 2) - 2));
      const std::string number = line->substr(line->rfind("| ") + 2, 2);
      CHECK_MESSAGE(texts[number].find(term) != std::string::npos, *line);
    }
  }
}

TEST_SUITE("answer") {
  TEST_CASE("an answer gets its verdict, and the message that would help") {
    const LessonRun run = run_lesson(subject(), {"--n", "10007"});
    INFO(run.output);
    std::string verdict;
    bool is_native = false;
    for (const std::string& line :
         warpup::read_lines(cat(WARPUP_BUILD "/stages/", subject(), "/expected.txt"))) {
      if (line.rfind("verdict: ", 0) == 0) verdict = line.substr(9);
      if (line.rfind("says: ", 0) == 0) CHECK_MESSAGE(says(run, line.substr(6)), line);
      is_native |= line == "build: native";
    }
    CHECK(run.json.at("verdict") == verdict);
    CHECK(run.exit_code == (verdict == "passed" ? 0 : verdict == "todo" ? 3 : 1));
    if (verdict == "passed") CHECK(run.json.at("reports").empty());
    if (is_native && has_gpu()) require_honest_rows(run);
  }
}

TEST_SUITE("demo") {
  TEST_CASE("the demo verifies every row and draws two ladders") {
    const LessonRun run = run_lesson("demo");
    INFO(run.output);
    CHECK(run.exit_code == 0);
    require_honest_rows(run);
    CHECK(says(run, "add, "));
    CHECK(says(run, "sum, "));
    CHECK(says(run, "█"));
    CHECK(says(run, "verified on the emulator") == !has_gpu());
    CHECK(widest_line(run.output) <= 100);
  }
}

TEST_SUITE("sanitizer") {
  TEST_CASE("compute-sanitizer's four tools find nothing in the solution") {
    const std::string sanitizer = toolkit_program("compute-sanitizer");
    for (const char* tool : {"memcheck", "racecheck", "initcheck", "synccheck"}) {
      // Lesson 05 has a launch refused on purpose. The other rows would take minutes under a tool.
      const Finished run = warpup::run(
          {{sanitizer, "--tool", tool, "--error-exitcode", "9", "--report-api-errors", "explicit",
            "--target-processes", "application-only", program_path("solution" + number()), "--n",
            "20011", "--skip", "2,048", "--skip", "more work", "--skip", "over and over"}});
      INFO(tool, "\n", run.output);
      if (says(run, "Device not supported"))
        skip("compute-sanitizer does not support this machine");
      CHECK(run.exit_code == 0);
      CHECK((says(run, "ERROR SUMMARY: 0 errors") ||
             says(run, "0 hazards displayed (0 errors, 0 warnings)")));
    }
  }
}

TEST_SUITE("isolation") {
  TEST_CASE("a stage exports its forwarders and nothing else") {
    for (const char* object : {"solution14/checked.o", "solution12-checked.o",
                               "solution03/yours_o0.o", "given12_omp-native.o"}) {
      const Finished symbols = warpup::run({{"nm", "--defined-only", "--extern-only", "--demangle",
                                             cat(WARPUP_BUILD "/stages/", object)}});
      REQUIRE(symbols.succeeded());
      std::istringstream lines(symbols.output);
      for (std::string line; std::getline(lines, line);) {
        CHECK_MESSAGE((has_text({line}, " T yours") || has_text({line}, " T solution12::") ||
                       has_text({line}, " T given12_omp::")),
                      line);
      }
    }
  }

  TEST_CASE("each level of one file keeps its own code in the program") {
    const Finished symbols =
        warpup::run({{"nm", "--demangle", program_path("answer03-inlined_helper")}});
    int copies = 0;
    for (size_t at = 0;
         (at = symbols.output.find(" t add(float const*, float const*, float*, unsigned long)\n",
                                   at)) != std::string::npos;
         ++at)
      ++copies;
    CHECK(copies == 4);
  }
}
