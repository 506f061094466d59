// Finishing on the CPU against finishing on the GPU, like for like: once with the result wanted on
// the host, and once with it wanted on the GPU.

#include "common/core/lesson.hpp"
#include "common/jobs/sum.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson lesson("finishing on the GPU");
  lesson.rows = {
      cpu_sum({"cpu-sequential", "CPU, sequential"},
              WARPUP_EACH_TYPE(given10_native::sequential_sum)),
      cpu_sum({"cpu-all-cores", "CPU, all cores"}, WARPUP_EACH_TYPE(given_omp::parallel_sum)),
      gpu_sum_to_host({"memcpy-to-host", "memcpy, to host"}, {solution11::sum}, {ResultOn::host}),
      gpu_sum({"in-place-to-host", "in place, to host"}, WARPUP_EACH_TYPE(yours::sum),
              {ResultOn::host})
          .yours()
          .no_large_check(),
      gpu_sum_to_host({"memcpy-to-gpu", "memcpy, to GPU"}, {solution11::sum}, {ResultOn::gpu}),
      gpu_sum({"in-place-to-gpu", "in place, to GPU"}, WARPUP_EACH_TYPE(yours::sum),
              {ResultOn::gpu})
          .yours()
          .also_check()
          .check_last(kOverAMillion, "int")
          .goal(copies_back_at_most(0, "finish the sum on the GPU, with no copy to the host")
                    .at("void sum("))
          .goal(each_value_is_read_once().at("void sum("))
          .goal(blocks_add_up_as_a_tree().at("sum_kernel"))
          .goal(many_blocks_share_the_work().at("void sum(")),
  };
  lesson.conclusions = {compare("in-place-to-host", "memcpy-to-host"),
                        compare("in-place-to-gpu", "memcpy-to-gpu"),
                        crossover("in-place-to-host", "cpu-sequential")};
  return lesson.run(argc, argv);
}
