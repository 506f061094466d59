// What `warpup check` says about the parts of CUDA that the emulator lacks, that CUDA 13 removed,
// or that mean nothing here.

#include "harness.hpp"

TEST_SUITE("api-reach") {
  TEST_CASE("the sizes that Makefiles define collide with no name in the emulator's headers") {
    const Finished run = check_source(
        "#include <thrust/sort.h>\n#include <cub/cub.cuh>\n#include <mma.h>\nint main() {}\n",
        {"-DN=1", "-DM=1", "-DK=1", "-DP=1", "-DI=1"});
    INFO(run.output);
    CHECK(run.exit_code == 0);
  }

  TEST_CASE("valid CUDA that the emulator lacks is named as unsupported, at its line") {
    const std::pair<const char*, const char*> programs[] = {
        {"int main() { cudaSetValidDevices(nullptr, 0); }", "cudaSetValidDevices"},
        {"void f(cudaGraphConditionalHandle handle) {}",
         "that part of CUDA graphs (cudaGraphConditionalHandle)"},
        {"int x = cudaDevAttrNumaId;", "cudaDevAttrNumaId"},
        {"__global__ void k(float* v) { *v = cyl_bessel_i0f(*v); }", "cyl_bessel_i0f"},
        {"__global__ void k(int* v) { *v = __vimax3_s32(*v, 1, 2); }",
         "DPX intrinsics (__vimax3_s32)"},
        {"__global__ void __cluster_dims__(2, 1, 1)\nk() {}", "thread block clusters"},
        {"__global__ void k() { cooperative_groups::this_thread_block().barrier_arrive(); }",
         "barrier_arrive"},
        {"__global__ void k() { cooperative_groups::thread_group g = "
         "cooperative_groups::this_grid(); }",
         "the whole grid as a thread_group"},
        {"int main() { cuInit(0); }", "the driver API (cuInit)"}};
    for (const auto& [code, feature] : programs) {
      const Finished run = check_source(cat("#include <cooperative_groups.h>\n", code, "\n"));
      INFO(run.output);
      CHECK(run.exit_code == 4);
      CHECK(says(run, cat("my.cu:2: error: unsupported: the emulator does not have ", feature)));
    }
  }

  TEST_CASE("a misspelling stays the program's error") {
    for (const char* code :
         {"int main() { cudaGraphLuanch(0, 0); }", "int main() { cudaDeviceProp p; return p.uid; }",
          "float f() { return norm * 2; }",
          "int main() { oops();\n\n cudaMipmappedArray_t array; }",
          "__global__ void k() {} int main() { cudaLaunchKernel(k, 1, 1, oops); }",
          "#include <cuda_runtme.h>"}) {
      const Finished run = check_source(cat(code, "\n"));
      INFO(run.output);
      CHECK(run.exit_code == 1);
      CHECK(!says(run, "unsupported"));
    }
  }

  TEST_CASE("what CUDA 13 removed works, with one warning for each use") {
    const Finished run = check_source(R"(int main() {
  float* m;
  cudaMallocManaged(&m, 128);
  cudaMemPrefetchAsync(m, 128, 0);
  cudaThreadSynchronize();
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  const cudaDeviceProp copy = card;
  printf("clock %d\n", copy.clockRate);
  cudaFree(m);
})");
    INFO(run.output);
    CHECK(run.exit_code == 0);
    CHECK(says(run, "my.cu:4: warning: removed: CUDA 13 removed the cudaMemPrefetchAsync that"));
    CHECK(says(run, "my.cu:5: warning: removed: CUDA 13 removed cudaThreadSynchronize"));
    CHECK(says(run, "help: call cudaDeviceSynchronize"));
    CHECK(says(run, "my.cu:9: warning: removed: CUDA 13 removed cudaDeviceProp's clockRate"));
    CHECK(says(run, "clock 1000000"));
    CHECK(std::count(run.output.begin(), run.output.end(), '\n') == 8);
  }

  TEST_CASE("a time from any clock is said to mean nothing") {
    const Words readings = {"std::chrono::steady_clock::now()",
                            "std::chrono::high_resolution_clock::now()",
                            "clock()",
                            "time(nullptr)",
                            "gettimeofday(&rough, nullptr)",
                            "clock_gettime(CLOCK_MONOTONIC, &exact)",
                            "omp_get_wtime()",
                            "0; k<<<1, 1>>>(m)"};
    std::string source = R"(
      #include <sys/time.h>
      #include <chrono>
      extern "C" double omp_get_wtime();
      __global__ void k(long long* cycles) { *cycles = clock(); }
      int main(int argc, char** argv) {
        timespec exact; timeval rough; long long* m;
        cudaMallocManaged(&m, 8);
        if (argc == 1) srand(time(nullptr));
        for (int i = 0; argc > 1 && i < 2; ++i) switch (atoi(argv[1])) {)";
    for (size_t i = 0; i < readings.size(); ++i)
      source += cat("case ", i, ": (void)", readings[i], "; break;\n");
    const ScratchFolder scratch;
    const Finished built =
        check_source(source + "} cudaFree(m); }", {"--output", scratch.file("timed")});
    REQUIRE_MESSAGE(built.succeeded(), built.output);
    CHECK(flattened(warpup::run({{scratch.file("timed")}}).output) ==
          "warpup: no faults in 0 launches");
    for (size_t i = 0; i < readings.size(); ++i) {
      const Finished run = warpup::run({{scratch.file("timed"), cat(i)}});
      INFO(readings[i], run.output);
      CHECK(says(run, "the times that this program printed mean nothing warpup: no faults"));
    }
  }
}
