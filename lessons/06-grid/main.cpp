// A whole grid of blocks, against one block, a tuned kernel, NVIDIA's library and the CPU.

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "common/jobs/cub.hpp"
#include "lessons/06-grid/harness/wide_indices.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson lesson("a grid of blocks");
  lesson.n_with_gpu = 100'000'000;
  lesson.rows = {
      cpu_add({"cpu-one-core", "CPU, one core"}, solution03_native::add),
      cpu_add({"cpu-all-cores", "CPU, all cores"}, solution03_omp::add),
      gpu_add({"one-block", "one block"},
              [](auto... vectors) { solution05::add(vectors..., 1024); }),
      gpu_add("grid", yours::add)
          .yours()
          .also_check()
          .check_last(kOverAMillion)
          .with_traffic()
          .goal(many_blocks_share_the_work().at("void add("))
          .goal(each_element_is_written_once().at("add_kernel"))
          .goal(indices_have_64_bits(yours::add)),
      gpu_add("tuned", given::tuned_add).check_any_alignment(),
      gpu_add("cub", cub_add).yardstick().noted(remark_on_cub_add()),
  };
  lesson.conclusions = {compare("grid", "one-block"), compare("grid", kBestCpu),
                        crossover("grid", kBestCpu), compare("tuned", "cub")};
  return lesson.run(argc, argv);
}
