// One block of 1, 256 and 1,024 threads, and what happens when a block is larger than that.

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "stages.hpp"

using namespace warpup;

namespace {

Row block_of(int threads) {
  const auto add = [threads](auto... vectors) { yours::add(vectors..., threads); };
  const RowName name(cat("gpu-", threads, threads == 1 ? "-thread" : "-threads"),
                     "GPU, " + counted(threads, "thread"));
  return gpu_add(name, add).yours();
}

Goal one_block_works(uint64_t threads) {
  const auto judge = [threads](const Evidence& run) {
    const uint64_t worked = total(run, &LaunchCounts::threads_that_worked);
    const uint64_t blocks = total(run, &LaunchCounts::blocks);
    // Shares that are rounded up leave the last few threads with none.
    const bool all_work =
        largest(run, &LaunchCounts::threads_per_block) == threads && worked > threads * 3 / 4;
    return Judgment{all_work && blocks == 1,
                    cat(counted(worked, "thread"), " in ", counted(blocks, "block"), " worked")};
  };
  return {
      cat("when asked for ", with_commas(threads), " threads, put one block of that many to work"),
      judge, "void add("};
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("one block of threads");
  lesson.rows = {
      cpu_add({"cpu-one-core", "CPU, one core"}, solution03_native::add),
      cpu_add({"cpu-all-cores", "CPU, all cores"}, solution03_omp::add),
      block_of(1).no_large_check(),
      block_of(256)
          .goal(one_block_works(256))
          .goal(each_element_is_written_once().at("add_kernel")),
      block_of(1024).goal(one_block_works(1024)),
      gpu_add({"gpu-2048-threads", "GPU, 2,048 threads"}, given::launch_too_many_threads)
          .demonstrates("bad-launch"),
  };
  lesson.conclusions = {compare("gpu-256-threads", "gpu-1-thread"),
                        compare("gpu-1024-threads", kBestCpu)};
  return lesson.run(argc, argv);
}
