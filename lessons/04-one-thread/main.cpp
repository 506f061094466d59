// The whole trip to the GPU and back, for one GPU thread, against the best that the CPU can do.

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "stages.hpp"

using namespace warpup;

namespace {

uint64_t vector_bytes(const Evidence& run) { return run.n * sizeof(float); }

Judgment allocates(const Evidence& run) {
  return {run.counters.bytes_allocated >= 2 * vector_bytes(run),
          counted(run.counters.allocations, "buffer")};
}

Judgment copies_in(const Evidence& run) {
  return {run.counters.bytes_to_device >= 2 * vector_bytes(run),
          counted(run.counters.bytes_to_device, "byte")};
}

Judgment launches(const Evidence& run) {
  const uint64_t written = total(run, &LaunchCounts::bytes_written);
  const uint64_t threads = largest(run, &LaunchCounts::threads_that_worked);
  return {written >= vector_bytes(run) && threads == 1,
          cat(counted(threads, "thread"), " wrote ", counted(written, "byte"))};
}

Judgment checks_the_launch(const Evidence& run) {
  return {!run.counters.launches.empty() && run.counters.unchecked_launches == 0, ""};
}

Judgment copies_out(const Evidence& run) {
  return {run.counters.bytes_to_host >= vector_bytes(run),
          counted(run.counters.bytes_to_host, "byte")};
}

Judgment frees(const Evidence& run) {
  return {allocates(run).is_met && run.counters.frees == run.counters.allocations,
          cat(run.counters.frees, " freed")};
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("one GPU thread");
  lesson.rows = {
      cpu_add({"cpu-one-core", "CPU, one core"}, solution03_native::add),
      cpu_add({"cpu-all-cores", "CPU, all cores"}, solution03_omp::add),
      add_row({"gpu-one-thread", "GPU, one thread"}, yours::add, {Place::gpu, pageable_memory()})
          .yours()
          .narrated()
          .goal({"allocate room for the vectors on the GPU", allocates, "Step 1"})
          .goal({"copy both inputs to the GPU", copies_in, "Step 2"})
          .goal({"launch the kernel with one thread", launches, "Step 3"})
          .goal(
              {"check the launch with CUDA_CHECK(cudaGetLastError())", checks_the_launch, "Step 3"})
          .goal({"copy the sum back to the host", copies_out, "Step 4"})
          .goal({"free every buffer", frees, "Step 5"}),
  };
  lesson.conclusions = {compare("gpu-one-thread", kBestCpu)};
  return lesson.run(argc, argv);
}
