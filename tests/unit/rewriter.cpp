#include "emulator/compiler/rewriter.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "tests/fuzz/rewriter_properties.hpp"

namespace {

std::string squeezed(std::string text) {
  text.erase(std::remove_if(text.begin(), text.end(),
                            [](char c) { return c == ' ' || c == '\n' || c == '\r'; }),
             text.end());
  return text;
}

std::string rewritten(const std::string& source) { return squeezed(warpup_emu::rewrite(source)); }

std::string launch_of(const std::string& configuration, const std::string& call) {
  return squeezed("(::warpup_emu::configure_launch(" + configuration + ")," + call +
                  ", ::warpup_emu::end_launch())");
}

// Text that only looks like CUDA.
const std::vector<std::string> kLookalikes = {
    "// k<<<1, 1>>>(x); __shared__ int s;\n",
    "// continued \\\n __global__ void k() {}\n",
    "// continued \\\r\n k<<<1, 1>>>();\r\n",
    "/* __global__ void k() {\n k<<<1, 1>>>(); */",
    "const char* s = \"k<<<1, 1>>>(\\\"); __device__ int x;\";",
    "auto r = R\"x(k<<<1, 1>>>(); )\" \n __shared__ int s;)x\";",
    "auto u = u8R\"(\")\";",
    "char c = '\"', d = '\\'';",
    "int n = 1'000'000 << 2;",
    "std::vector<std::vector<std::vector<int>>>(3);",
    "friend Out& operator<<<T>(Out&, const Box<Box<Box<T>>>&);",
    "operator<< <A<B<int>>>(out, x);",
    "__attribute__((__noinline__)) void f();",
    "\n#pragma message \"k<<<1, 1>>>()\"\n",
    "\r\n",
};

}  // namespace

TEST_SUITE("rewriter") {
  TEST_CASE("a launch is found however it is written") {
    CHECK(rewritten("k<<<g, b>>>(x);") == launch_of("g, b", "k(x)") + ";");
    CHECK(rewritten("k << < g,\n b >> > ();") == launch_of("g, b", "k()") + ";");
    CHECK(rewritten("else ::a::b<T>::template k<U<(1>2)>><<<1, 2>>>(x);") ==
          "else" + launch_of("1, 2", "::a::b<T>::template k<U<(1>2)>>(x)") + ";");
    CHECK(rewritten("if (p) (*p)<<<1, 2>>>(x);") == "if(p)" + launch_of("1, 2", "(*p)(x)") + ";");
    CHECK(rewritten("t->all[i]<<<n >> 8, f<a<b<int>>>(3), 0>>>(x);") ==
          launch_of("n >> 8, f<a<b<int>>>(3), 0", "t->all[i](x)") + ";");
    CHECK(rewritten("k<<<1, kSize<int>>>>(x);") == launch_of("1, kSize<int>", "k(x)") + ";");
    CHECK(rewritten("c ? j<<<1, 1>>>() : k<<<2, 2>>>();") ==
          "c?" + launch_of("1, 1", "j()") + ":" + launch_of("2, 2", "k()") + ";");
  }

  TEST_CASE(
      "functions and lambdas trade their keywords for an alignment, and constants lose theirs") {
    CHECK(rewritten("__device__ float f(int x) { return x; }") ==
          squeezed("__attribute__((aligned(32))) float f(int x) { return x; }"));
    CHECK(rewritten("V* __host__ __device__ operator+(V a, V b);") ==
          squeezed("V __attribute__((aligned(64)))* operator+(V a, V b);"));
    CHECK(rewritten("auto f = [=] __device__ (int i) {};") ==
          squeezed("auto f = [=] [[gnu::aligned(32)]] (int i) {};"));
    CHECK(rewritten("__constant__ const int k[2] = {1, 2};") ==
          squeezed("const int k[2] = {1, 2};"));
  }

  TEST_CASE("inline PTX becomes a call, and the host's own assembly is left alone") {
    CHECK(rewritten(R"(asm volatile("neg.s32 %0, %1;" : "=r"(a) : "r"(b ? 1 : 2) : "memory");)") ==
          squeezed(R"(::warpup_emu::run_ptx("=r,r,:" "neg.s32 %0, %1;",
              ::warpup_emu::ptx_output<'r'>(a), ::warpup_emu::ptx_input<'r'>(b ? 1 : 2));)"));
    for (const char* other : {R"(void f() { asm volatile("rdtsc; nop" : "=a"(low)); })",
                              R"(asm volatile("" ::: "memory");)", R"(int x asm("name");)"})
      CHECK(warpup_emu::rewrite(other) == other);
  }

  TEST_CASE("lookalikes are left alone, and do not hide a launch among them") {
    std::mt19937 random(1);
    const auto noise = [&] {
      std::string text;
      for (size_t count = random() % 6; count > 0; --count)
        text += kLookalikes[random() % kLookalikes.size()];
      return text;
    };
    for (int i = 0; i < 2000; ++i) {
      const std::string before = (random() % 4 == 0 ? "\xEF\xBB\xBF" : "") + noise();
      const std::string after = noise();
      CAPTURE(before);
      CAPTURE(after);
      REQUIRE(warpup_emu::rewrite(before + after) == before + after);
      REQUIRE(
          rewritten(std::string(before).append(" k<<<1, 2>>>(x);").append(after)) ==
          squeezed(before).append(launch_of("1, 2", "k(x)")).append(";").append(squeezed(after)));
    }
  }

  TEST_CASE("any jumble of tokens keeps its lines") {
    const std::vector<std::string> pieces = {
        "<<<",        ">>>",        "<",          ">",
        "(",          ")",          "{",          "}",
        "[",          "]",          ";",          ",",
        "=",          "*",          "&",          "::",
        "k",          "1",          "\n",         "\r\n",
        "\\",         "\"",         "'",          "#",
        "R\"(",       ")\"",        "/*",         "*/",
        "__global__", "__shared__", "__device__", "__launch_bounds__",
        "extern",     "template",   "return",     "cudaMalloc",
        "cudaMemcpy", "alignas",    "operator"};
    std::mt19937 random(2);
    for (int i = 0; i < 20000; ++i) {
      std::string source;
      for (size_t count = random() % 24; count > 0; --count)
        source += pieces[random() % pieces.size()] + (random() % 2 == 0 ? " " : "");
      CAPTURE(source);
      REQUIRE(rewriter_properties_hold(source));
    }
  }
}
