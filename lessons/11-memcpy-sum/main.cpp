// A sum that the GPU begins and the CPU finishes, against the CPU alone.

#include "common/core/lesson.hpp"
#include "common/jobs/sum.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson lesson("a tree in each block");
  lesson.n_with_gpu = 100'000'000;
  lesson.rows = {
      cpu_sum({"cpu-sequential", "CPU, sequential"},
              {WARPUP_OVERLOADS(given10_native::sequential_sum)}),
      cpu_sum({"cpu-all-cores", "CPU, all cores"}, {solution10_omp::parallel_sum}),
      gpu_sum_to_host({"memcpy-sum", "memcpy sum"}, {yours::sum})
          .yours()
          .also_check()
          .goal(blocks_add_up_as_a_tree().at("sum_kernel"))
          .goal(each_value_is_read_once().at("sum_kernel"))
          .goal(many_blocks_share_the_work().at("float sum("))
          .goal(copies_back_at_most(kUsualPartialSums * sizeof(float),
                                    "copy back only the partial sums")
                    .at("float sum(")),
  };
  lesson.conclusions = {compare("memcpy-sum", kBestCpu), crossover("memcpy-sum", kBestCpu)};
  return lesson.run(argc, argv);
}
