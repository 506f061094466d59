// Reading results files: old, damaged, and as people save them.

#include "tests/report/fixtures.hpp"

namespace {

std::string cause_for(const std::string& json) {
  try {
    parse_run(json);
  } catch (const BadFile& bad) {
    return bad.what();
  }
  return "it was read";
}

std::string with_row(const std::string& more) {
  return File{"91-add"}.row("grid", "gpu", 1000, 1, more).json();
}

}  // namespace

TEST_SUITE("report-files") {
  TEST_CASE("a file of an earlier release opens, also with a BOM, CRLF and unknown fields") {
    for (const std::string& json :
         {old_demo(), "\xEF\xBB\xBF" + replaced(old_demo(), "\n", "\r\n"),
          replaced(old_demo(), "\"note\"", R"("figures": {"new": [1]}, "new": {}, "note")")}) {
      const Run run = parse_run(json);
      CHECK(run.gpu == "NVIDIA H200");
      REQUIRE(run.rows.size() == 17);
      CHECK(run.rows[0].name == "CPU, one core, -O0");
      CHECK(run.rows[0].seconds == doctest::Approx(0.3890665));
    }
  }

  TEST_CASE("the rows of an earlier release get the ids that they have today") {
    Texts ids;
    for (const Timed& row : parse_run(old_demo()).rows) ids.push_back(row.id);
    CHECK(has(joined(ids, " "),
              "cpu-all-cores-o3 gpu-one-thread gpu-one-block gpu-grid-with-copies gpu-grid "
              "gpu-tuned gpu-nvidias-cub"));
    CHECK(parse_run(with_row(R"("name": "GPU, 1,024 threads")")).rows.at(0).id ==
          "gpu-1024-threads");
    CHECK(parse_run(with_row(R"("id": "its-own")")).rows.at(0).id == "its-own");
  }

  TEST_CASE("only a verified time from real hardware is a result") {
    CHECK(parse_run(with_row("")).rows.size() == 1);
    for (const std::string more :
         {R"("verified": false)", R"("median_ms": null)", R"("runs_on": "emulator")",
          R"("demonstration": true)", R"("impossible": true)", R"("n": 0)"}) {
      CAPTURE(more);
      const Run run = parse_run(with_row(more));
      CHECK(run.rows.empty());
      CHECK(run.other_rows.size() == 1);
    }
  }

  TEST_CASE("the cause is named") {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "it is empty"},
        {old_demo().substr(0, 900), "not valid JSON: parse error at line"},
        {"\xFF\xFE{", "UTF-16"},
        {replaced(old_demo(), "H200", "H\xE9"), "ill-formed UTF-8"},
        {std::string(100'000, '['), "not valid JSON"},
        {R"({"name": "a package"})", "not a warpup results file"},
        {R"({"format": 2, "rows": 7})", "format 2, and this warpup reads up to format 1"},
        {R"({"format": "1"})", R"("format" of the file should be a number)"},
        {R"({"format": 1, "lesson": "demo", "machine": {}})", R"("rows" of the file is missing)"},
        {with_row(R"("median_ms": "1")"), R"("median_ms" of row 1 should be a number)"},
        {with_row(R"("median_ms": 0)"), R"("median_ms" of row 1 is 0, which no run can give)"},
        {with_row(R"("gb_per_s": -3)"), R"("gb_per_s" of row 1 is -3)"},
        {with_row(R"("n": 1e300)"), R"("n" of row 1 is 1e+300)"},
        {with_row(R"("n": 1.5)"), "should be a whole number"},
        {with_row(R"("verified": "false")"), "should be true or false"},
        {with_row(R"("runs_on": "GPU")"), "should be cpu, gpu or emulator"},
        {with_row(R"("figures": 3)"), "the figures of row 1 should be an object"},
        {replaced(small_plate().json(), "0.25, ", ""), "should be a square"},
        {replaced(small_plate().json(), "0.25", "9"), "numbers from 0 to 1"}};
    for (const auto& damaged : cases) {
      const std::string cause = cause_for(damaged.first);
      CHECK_MESSAGE(has(cause, damaged.second), cause);
    }
  }

  TEST_CASE("a folder gives its results whatever their names, and each once") {
    Folders folders;
    folders.add("my café/a b.JSON", add_sweep());
    folders.add("no extension", errors());
    folders.add(".hidden.json", errors());
    folders.write("results/demo.txt", "the screen's output");
    folders.write("results/cut.json", "{");
    std::filesystem::create_directory_symlink("..", folders.path("results/my café/loop"));
    const Inputs inputs =
        read_inputs({folders.path("results"), folders.path("results/no extension")});
    REQUIRE(inputs.runs.size() == 2);
    CHECK(inputs.runs[0].lesson == "91-add");
    CHECK(inputs.runs[1].lesson == "94-errors");
    REQUIRE(inputs.skipped.size() == 1);
    CHECK(has(inputs.skipped[0].path, "cut.json"));
  }

  TEST_CASE("text becomes one line of valid UTF-8") {
    CHECK(cleaned("José 李 😀") == "José 李 😀");
    CHECK(cleaned(std::string("a\nb\0c\x1B[0m", 9)) == "a b c [0m");
    CHECK(cleaned("\xE9-\xC0\xAF-\xED\xA0\x80") == "\uFFFD-\uFFFD\uFFFD-\uFFFD\uFFFD\uFFFD");
    CHECK(cleaned("ééé", 2) == "éé…");
    CHECK(escaped("<a b='\"&'>") == "&lt;a b=&#39;&quot;&amp;&#39;&gt;");
    CHECK(slug_of("../NVIDIA H200 (é)/") == "nvidia-h200");
  }

  TEST_CASE("a mutated file is skipped with a cause, or gives only finite numbers") {
    std::mt19937 random(1);
    const Texts files = one_of_each();
    int skipped = 0, charts = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const std::string json = mutated(files[trial % files.size()], random);
      CAPTURE(json);
      Folders folders;
      folders.write("results/a.json", json);
      Contents& contents = folders.read();
      REQUIRE(contents.own.runs.size() + contents.own.skipped.size() == 1);
      skipped += static_cast<int>(contents.own.skipped.size());
      for (const Chart* chart : contents.charts()) {
        std::string words = chart->caption;
        for (const Texts& row : chart->table.rows) words += joined(row, " ");
        CHECK_FALSE((has(words, "inf") || has(words, "nan")));
        ++charts;
      }
    }
    CHECK(skipped > 100);
    CHECK(charts > 100);
  }
}
