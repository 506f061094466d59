// What happens before a program runs: nvcc's rules and its second opinion, text that a compiler
// cannot read, and a machine that lets the build or the program down.

#include <sys/stat.h>

#include <algorithm>

#include "harness.hpp"
#include "kit.hpp"

namespace {

const std::string kRightProgram = "int main() { puts(\"ran\"); }\n";

// A folder with a shell script in it, to stand in for a program.
class StandIn {
 public:
  StandIn(const std::string& name, const std::string& script) : path_(folder_.file(name)) {
    REQUIRE(warpup::write_file(path_, "#!/bin/sh\n" + script + "\n"));
    REQUIRE(chmod(path_.c_str(), 0755) == 0);
  }

  std::string as_nvcc() const { return "CUDACXX=" + path_; }
  std::string on_path() const { return cat("PATH=", folder_.file(""), ":", std::getenv("PATH")); }

 private:
  ScratchFolder folder_;
  std::string path_;
};

// An nvcc that prints `text`, with $file as the name of its source.
std::string nvcc_printing(const std::string& text, int exit_code) {
  return cat("for word; do case $word in *.cu) file=$word ;; esac; done\ncat <<END\n", text,
             "\nEND\nexit ", exit_code);
}

std::string nvcc_counting(const std::string& kernel, int registers) {
  return nvcc_printing(cat("ptxas info    : Compiling entry function '", kernel,
                           "' for 'sm_80'\nptxas info    : Used ", registers, " registers"),
                       0);
}

Finished check_with_limit(const std::string& limit, const std::string& source) {
  const ScratchFolder scratch;
  REQUIRE(warpup::write_file(scratch.file("my.cu"), source));
  return warpup::run({{"sh", "-c", cat("ulimit ", limit, " && exec \"$0\" check \"$1\""),
                       program_path("warpup"), scratch.file("my.cu")},
                      {kWithoutNvcc}});
}

// As the build compiles an exercise: through a file that includes it.
Finished compile_exercise(const std::string& language, const std::string& name,
                          const std::string& text) {
  const ScratchFolder scratch;
  REQUIRE(warpup::write_file(scratch.file(name), text));
  REQUIRE(warpup::write_file(scratch.file("stage.cu"),
                             cat("#include \"", name, "\"\nint call() { return one(); }\n")));
  return run_program("warpup-emucc",
                     {language, scratch.file("stage.cu"), scratch.file("stage.o"), "main"});
}

std::string as_utf16(const std::string& text, const std::string& byte_order_mark) {
  std::string wide = byte_order_mark;
  for (const char c : text) wide.append({c, '\0'});
  return wide;
}

size_t count_lines(const Finished& run) {
  return std::count(run.output.begin(), run.output.end(), '\n');
}

std::string installed_nvcc() {
  const char* chosen = std::getenv("CUDACXX");
  for (const std::string& nvcc :
       chosen != nullptr ? Words{chosen} : Words{"nvcc", "/usr/local/cuda/bin/nvcc"}) {
    if (warpup::run({{nvcc, "--version"}}).succeeded()) return nvcc;
  }
  skip("needs nvcc");
}

}  // namespace

TEST_SUITE("compiling") {
  TEST_CASE("a call to the wrong side that nvcc lets through is a fault only if it is made") {
    const std::string source = R"(#include <algorithm>
__host__ __device__ int positive(int v) {
  return v >= 0 ? v : std::max(v, 0);
}
__global__ void k(int v) { positive(v); }
int main() { k<<<1, 1>>>(VALUE); return cudaDeviceSynchronize() + positive(-1); }
)";
    CHECK(check_source(source, {"-DVALUE=1"}).exit_code == 0);
    const Finished run = check_source(source, {"-DVALUE=-1"});
    INFO(run.output);
    CHECK(run.exit_code == 1);
    CHECK(says(run,
               "my.cu:3: error: invalid-cuda: thread 0 of block 0 calls a function that exists "
               "only on the host"));
    CHECK(
        says(check_source("template <class F> __host__ __device__ int call(F f) {\n return f(); }\n"
                          "struct One { __device__ int operator()() { return 1; } };\n"
                          "int main() { return call(One{}) - 1; }\n"),
             "my.cu:2: error: invalid-cuda: the host calls a __device__ function"));
  }

  TEST_CASE("each line that nvcc would reject is named, with help that fits") {
    const Finished run = check_source(R"(#include <iostream>
constexpr int doubled(int v) { return 2 * v; } void trace() {}
const float pi = acosf(-1);
struct Box { float get() const { return 1; } };
__global__ void k(float* v) {
  std::cout << *v;
  const int four = doubled(2);
  *v = pi;
  *v += Box().get();
  float lanes[warpSize];
  try { lanes[0] = four; } catch (...) {}
  cudaDeviceSynchronize();
  if (false) trace();
}
int main() {}
)");
    INFO(run.output);
    CHECK(run.exit_code == 1);
    for (int line = 6; line <= 13; ++line)
      CHECK(says(run, cat("my.cu:", line, ": error: invalid-cuda: the kernel `k` ")));
    CHECK(says(run, "help: device code can print only with printf"));
    CHECK(says(run, "help: put __device__ before `Box::get` on line 4"));
    CHECK(says(run, "warpup: 8 faults"));
  }

  TEST_CASE("a block with too many registers is refused, and CUDA's advice is not") {
    const StandIn nvcc("nvcc", nvcc_counting("_Z8multiplyPKfS0_Pfi", 122));
    const auto run_with = [&](const char* threads) {
      return run_program("warpup", {"check", "tests/programs/register_tile.cu", threads},
                         {nvcc.as_nvcc()});
    };
    const Finished refused = run_with("513");
    INFO(refused.output);
    CHECK(refused.exit_code == 1);
    CHECK(says(refused, "register_tile.cu:28: error: bad-launch"));
    CHECK(says(refused, "use blocks of at most 512 threads"));
    CHECK(says(refused, "cudaErrorLaunchOutOfResources"));
    CHECK(run_with("0").exit_code == 0);
  }

  TEST_CASE("nvcc's errors count only if they are about the program") {
    const auto check_with = [](const std::string& script) {
      return check_source(kRightProgram, {}, {StandIn("nvcc", script).as_nvcc()});
    };
    const Finished rejected = check_with(nvcc_printing("$file(1): error: not allowed", 1));
    CHECK(rejected.exit_code == 1);
    CHECK(says(rejected, "my.cu:1: error: invalid-cuda: nvcc says: not allowed"));
    for (const std::string& broken :
         {nvcc_printing("host_config.h:141:2: error: #error -- unsupported GNU version!", 1),
          nvcc_printing("/usr/include/math.h(7): error: bad\n$file(1): error: bad too", 1),
          std::string("kill -KILL $$")}) {
      const Finished run = check_with(broken);
      INFO(run.output);
      CHECK(run.exit_code == 0);
      CHECK(says(run, "note: nvcc is installed but could not be used"));
    }
  }

  TEST_CASE("a lesson asks nvcc about an answer that has passed, and about no other") {
    const std::string lesson = on_emulator("fixture-gpu");
    const StandIn rejecting("nvcc", nvcc_printing("$file(3): error: not allowed", 1));
    const LessonRun rejected = run_lesson(lesson, {}, {rejecting.as_nvcc()});
    INFO(rejected.output);
    CHECK(rejected.exit_code == 1);
    CHECK(rejected.json.at("verdict") == "wrong");
    CHECK(says(rejected, "exercise.cu:3: error: invalid-cuda: nvcc says: not allowed"));
    CHECK(!says(run_lesson(lesson, {"--n", "10k"}, {rejecting.as_nvcc(), "ANSWER=not begun"}),
                "nvcc says"));

    const StandIn counting("nvcc", nvcc_counting("_Z10add_kernelPKfS0_Pfmm", 72));
    const LessonRun refused = run_lesson(lesson, {}, {counting.as_nvcc(), "ANSWER=large blocks"});
    CHECK(refused.exit_code == 1);
    CHECK(says(refused, "use blocks of at most 896 threads"));
  }

  TEST_CASE("a pasted character gets one line, with its name and its place") {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"int one() {\r\n\u00A0 return 1;\r\n}\r\n", ":2:1: error: this is a no-break space"},
        {"int one() {\n  return\u200B 1;\n}\n", ":2:9: error: this is a zero-width space"},
        {"#define ONE \u22121\nint one() { return ONE; }\n",
         ":1:13: error: this is a typographic minus"},
        {"#if 0\n\u200B\n#endif\nint one() { return *\u201Ca\u201D; }\n",
         ":4:21: error: this is a curly quote"},
        {"int one() {\n\xA0return 1; }\n", ":2:1: error: this is a no-break space"},
        {as_utf16("int one() { return 1; }\r\n", "\xFF\xFE"),
         ":1: error: this file is saved as UTF-16"},
        {as_utf16("int one() { return 1; }\r\n", ""), ":1: error: this file is saved as UTF-16"},
    };
    for (const auto& entry : cases) {
      const Finished run = compile_exercise("openmp", "exercise.cpp", entry.first);
      INFO(run.output);
      CHECK(run.exit_code == 1);
      CHECK(says(run, "exercise.cpp" + entry.second));
      CHECK(count_lines(run) == 1);
    }
    CHECK(says(compile_exercise("cuda", "exercise.cu", cases.front().first), cases.front().second));
    const Finished checked = check_source("int main() {\n\u00A0\u00A0return 0;\n\u00A0}\n");
    CHECK(checked.exit_code == 1);
    CHECK(says(checked, "my.cu:2:1: error: this is a no-break space"));
    CHECK(count_lines(checked) == 1);
  }

  TEST_CASE("such characters are harmless in comments, in strings and under #if 0") {
    const std::string harmless =
        "\xEF\xBB\xBF// a\u00A0b\r\n#if 0\r\n\u200B\r\n#endif\r\n/* \u2019 */ const char* text = "
        "\"\u00A0\u201C\";\r\n";
    CHECK(compile_exercise("openmp", "exercise.cpp", harmless + "int one() { return 1; }\r\n")
              .exit_code == 0);
    const Finished other_error =
        compile_exercise("openmp", "exercise.cpp", harmless + "int one() { return oops; }\r\n");
    CHECK(says(other_error, "oops"));
    CHECK(!says(other_error, "pasted"));
  }

  TEST_CASE("a build that the machine cuts short gives no verdict") {
    const auto require_no_verdict = [](const Finished& run, const char* cause) {
      INFO(run.output);
      CHECK(run.exit_code == 4);
      CHECK(says(run, cause));
    };
    require_no_verdict(check_with_limit("-f 16", kRightProgram), "Your code is not to blame");
    require_no_verdict(check_with_limit("-v 50000", kRightProgram), "Your code is not to blame");
    require_no_verdict(check_source(kRightProgram, {}, {StandIn("ld", "kill -KILL $$").on_path()}),
                       "ld was stopped (Killed)");
    const Finished own_words = check_source("int main() { oops(\"out of memory\"); }\n");
    CHECK(own_words.exit_code == 1);
  }

  TEST_CASE("a program that is killed or runs out of memory gives no verdict, and a crash does") {
    const std::string source = R"(#include <csignal>
#include <sys/resource.h>
int main(int, char** words) {
  if (atoi(words[1]) > 0) return raise(atoi(words[1]));
  const rlimit none{0, 0};
  setrlimit(RLIMIT_AS, &none);
  char* block = words[1][0] == 'n' ? new char[1 << 24] : (char*)malloc(1 << 24);
  *block = 1;
}
)";
    for (const char* ending : {"9", "new", "malloc"}) {
      const Finished run = check_source(source, {ending});
      INFO(run.output);
      CHECK(run.exit_code == 4);
      CHECK(says(run, "no verdict"));
    }
    CHECK(check_source(source, {"6"}).exit_code == 1);
  }

  TEST_CASE("--output replaces a checked program, and nothing else") {
    const ScratchFolder scratch;
    const std::string notes = scratch.file("other.cu"), program = scratch.file("program");
    REQUIRE(warpup::write_file(notes, "mine"));
    CHECK(check_source(kRightProgram, {"--output", notes}).exit_code == 2);
    CHECK(warpup::read_file(notes) == "mine");
    CHECK(check_source("int main() {}", {"--output", program}).exit_code == 0);
    CHECK(check_source(kRightProgram, {"--output", program}).exit_code == 0);
    CHECK(check_source("void f();\nint main() { f(); }", {"--output", program}).exit_code == 1);
    CHECK(says(warpup::run({{program}}), "ran"));
  }
}

TEST_SUITE("with-nvcc") {
  TEST_CASE("nvcc rejects each program that the emulator says it does") {
    const std::string nvcc = installed_nvcc();
    const auto compiles = [&](const std::string& file) {
      return warpup::run(
                 {{nvcc, "-std=c++17", "--extended-lambda", "-cuda", file, "-o", "/dev/null"}})
          .succeeded();
    };
    REQUIRE(compiles("tests/programs/right/execution_spaces.cu"));
    for (const auto& entry : std::filesystem::directory_iterator("tests/programs/rejected"))
      CHECK_MESSAGE(!compiles(entry.path()), entry.path());
  }

  TEST_CASE("what only nvcc compiles is unsupported, and what neither compiles is wrong") {
    const Words with_nvcc = {"CUDACXX=" + installed_nvcc()};
    const Finished valid =
        check_source("int main() { return __CUDA_API_VER_MAJOR__ == 0; }\n", {}, with_nvcc);
    CHECK_MESSAGE(valid.exit_code == 4, valid.output);
    CHECK(says(valid, "error: unsupported: nvcc compiles this program"));
    const Finished wrong = check_source("int main() { return oops; }\n", {}, with_nvcc);
    CHECK_MESSAGE(wrong.exit_code == 1, wrong.output);
  }

  TEST_CASE("nvcc's count of registers refuses a large block") {
    const Finished run = run_program("warpup", {"check", "tests/programs/register_tile.cu", "1024"},
                                     {"CUDACXX=" + installed_nvcc()});
    INFO(run.output);
    CHECK(run.exit_code == 1);
    CHECK(says(run, "error: bad-launch: multiply is launched with a block of 1,024 threads"));
  }

  TEST_CASE("nvcc finds what the emulator cannot, whatever the file is called") {
    const std::string name = "l'été $(date) \"2\",.cu";
    const Finished run = check_source(
        "void log() {}\n__global__ void k() {\n  if (VERBOSE) log();\n}\nint main() {}\n",
        {"-DVERBOSE=(1,0)"}, {"CUDACXX=" + installed_nvcc()}, name);
    INFO(run.output);
    CHECK(run.exit_code == 1);
    CHECK(says(run, name + ":3: error: invalid-cuda: "));
  }

  TEST_CASE("a program for another version of CUDA is not blamed") {
    const Finished run = check_source(R"(int main() {
  float* v;
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  cudaMallocManaged(&v, 128);
  cudaMemPrefetchAsync(v, 128, 0);
  cudaThreadSynchronize();
  return cudaFree(v) + (card.clockRate == 0);
}
)",
                                      {}, {"CUDACXX=" + installed_nvcc()});
    INFO(run.output);
    CHECK(run.exit_code == 0);
  }
}
