// The programs in tests/programs, on the emulator and on a GPU.

#include <cstring>

#include "harness.hpp"

namespace {

// Standard output alone, as the emulator's reports go to standard error.
Finished output_of(const Words& command) {
  Words through_shell = {"sh", "-c", "exec \"$@\" 2>/dev/null", "sh"};
  through_shell.insert(through_shell.end(), command.begin(), command.end());
  return warpup::run({through_shell, {}, true, 120});
}

}  // namespace

TEST_SUITE("faults") {
  // One line of the program ends in `// error: KIND` or `// warning: KIND`. A line that
  // starts with `// says: ` has words that the report must have.
  TEST_CASE("the fault is reported as its kind and no other, citing its line") {
    const Words lines = warpup::read_lines(subject());
    std::string marker;
    size_t line = 0;
    for (size_t i = 0; i < lines.size(); ++i) {
      const size_t at = std::min(lines[i].find("// error: "), lines[i].find("// warning: "));
      if (at == std::string::npos) continue;
      marker = lines[i].substr(at + 3);
      line = i + 1;
    }
    REQUIRE(line > 0);
    const Finished run = run_program("warpup", {"check", subject()});
    INFO(run.output);
    CHECK(says(run, cat(": ", marker, ":")));
    CHECK(says(run, cat(subject(), ":", line, ":")));
    CHECK(says(run, "help: "));
    for (const std::string& text : lines) {
      if (warpup::starts_with(text, "// says: ")) CHECK(says(run, text.substr(9)));
    }
    std::istringstream output(run.output);
    for (std::string report; std::getline(output, report);) {
      if (report.rfind(subject(), 0) == 0 && report.find(": error: ") != std::string::npos)
        CHECK(report.find(marker) != std::string::npos);
    }
    const bool fails = marker.rfind("error", 0) == 0 || says(run, "the program itself failed");
    CHECK(run.exit_code == (marker == "error: unsupported" ? 4 : fails ? 1 : 0));
  }
}

TEST_SUITE("mistakes") {
  // To save compiling, one program holds many mistakes, and its argument N chooses one. The line of
  // that one ends in `// N error: KIND`, and `// N says: ` has words that the output must have.
  TEST_CASE(
      "each mistake is reported as its kind and no other, and without any there is no report") {
    const ScratchFolder scratch;
    const std::string program = scratch.file("program");
    const Finished built = run_program("warpup", {"check", "--output", program, subject()});
    REQUIRE_MESSAGE(built.succeeded(), built.output);
    CHECK(says(warpup::run({{program}}), "warpup: no faults in"));
    const Words lines = warpup::read_lines(subject());
    const auto after = [](const std::string& line, const std::string& mark) {
      const size_t at = line.find(mark);
      return at == std::string::npos ? "" : line.substr(at + mark.size());
    };
    const auto marks = std::count_if(lines.begin(), lines.end(), [&](const std::string& line) {
      return !after(line, " error: ").empty();
    });
    REQUIRE(marks > 0);
    for (int number = 1; number <= marks; ++number) {
      const Finished run = warpup::run({{program, cat(number)}});
      INFO("mistake ", number, ": ", run.output);
      std::string kind;
      for (size_t i = 0; i < lines.size(); ++i) {
        if (const std::string words = after(lines[i], cat("// ", number, " says: "));
            !words.empty())
          CHECK(says(run, words));
        if (const std::string marked = after(lines[i], cat("// ", number, " error: "));
            !marked.empty()) {
          kind = marked;
          CHECK(says(run, cat(subject(), ":", i + 1, ": error: ", kind, ":")));
        }
      }
      REQUIRE(!kind.empty());
      std::istringstream output(run.output);
      for (std::string report; std::getline(output, report);) {
        if (const std::string text = after(report, ": error: "); !text.empty())
          CHECK(warpup::starts_with(text, kind));
      }
      CHECK(run.exit_code == (kind == "unsupported" ? 4 : 1));
    }
  }
}

TEST_SUITE("right") {
  TEST_CASE("a right program passes with no report") {
    const Finished run = run_program("warpup", {"check", subject()});
    INFO(run.output);
    CHECK(run.exit_code == 0);
    CHECK(says(run, "warpup: no faults in"));
    CHECK(!says(run, "warning:"));
  }
}

TEST_SUITE("same-on-gpu") {
  TEST_CASE("a program prints the same on the emulator and on the GPU") {
    if (!has_gpu()) skip("needs a GPU");
    const char* skipped = std::getenv("WARPUP_SKIP");
    const auto mentions_managed = [](const std::string& text) {
      return text.find("managed") != std::string::npos;
    };
    if (skipped != nullptr && mentions_managed(skipped) && mentions_managed(subject()))
      skip("WARPUP_SKIP has managed");
    const char* card = std::strchr(WARPUP_GPU_CODE, '_');
    for (const std::string& line : warpup::read_lines(subject())) {
      if (warpup::starts_with(line, "// needs: sm_") && card != nullptr &&
          std::atoi(card + 1) < std::atoi(&line[line.find('_') + 1]))
        skip("needs a newer GPU");
    }

    const ScratchFolder scratch;
    Words command = {WARPUP_NVCC,
                     "-ccbin",
                     WARPUP_COMPILER,
                     "-std=c++17",
                     "--extended-lambda",
                     "-I.",
                     cat("-arch=", WARPUP_GPU_CODE),
                     subject(),
                     "-o",
                     scratch.file("program")};
    const std::string source = warpup::read_file(subject()).value();
    for (const char* library : {"cublas", "cublasLt", "curand"}) {
      if (source.find(cat("#include <", library)) != std::string::npos)
        command.push_back(cat("-l", library));
    }
    const Finished built = warpup::run({command});
    // A toolkit can be installed without its libraries.
    if (says(built, "cublasLt.h: No such file") || says(built, "cublas_v2.h: No such file") ||
        says(built, "curand_kernel.h: No such file"))
      skip("needs cuBLAS and cuRAND");
    REQUIRE_MESSAGE(built.succeeded(), built.output);
    const Finished real = output_of({scratch.file("program")});
    CHECK(real.exit_code == 0);
    CHECK(!real.output.empty());
    CHECK(real.output == output_of({program_path("warpup"), "check", subject()}).output);
  }
}

TEST_SUITE("precompiled-headers") {
  TEST_CASE("they are used, and a damaged copy of them changes nothing") {
#ifdef __clang__
    skip("only g++ has precompiled headers here");
#endif
    const ScratchFolder scratch;
    for (const char* name : {"warpup-emucc", "emulator-headers.gch", "emulator-headers.ii"})
      std::filesystem::copy(program_path(name), scratch.file(name));
    // g++ starts each of its passes through this script, which notes the ones that read the
    // headers.
    REQUIRE(warpup::write_file(scratch.file("spy.sh"), R"(case "$*" in *-fpreprocessed*)
      grep -c pch_preprocess "$3" >>"$0.log";; esac; exec "$@")"));
    const auto compile = [&] {
      const Finished run = warpup::run(
          {{scratch.file("warpup-emucc"), "cuda", "benchmarks/emulator_jobs.cu",
            scratch.file("program.o"), "main", "-I.", "-wrapper", "sh," + scratch.file("spy.sh")}});
      REQUIRE_MESSAGE(run.succeeded(), run.output);
      CHECK(run.output.empty());
      return warpup::read_file(scratch.file("program.o")).value();
    };
    const std::string object = compile();
    CHECK(warpup::read_lines(scratch.file("spy.sh.log")) == Words{"1"});

    std::filesystem::resize_file(scratch.file("emulator-headers.gch"), 0);
    CHECK((compile() == object));
    CHECK(warpup::read_lines(scratch.file("spy.sh.log")) == Words{"1", "1", "0"});
  }
}
