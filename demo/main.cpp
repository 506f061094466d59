// `make demo`: the solutions of the whole course, as two ladders.

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "common/jobs/cub.hpp"
#include "common/jobs/sum.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson demo("the ladder from one CPU core to a tuned GPU kernel");
  demo.is_ladder = true;
  demo.n = 30'000'000;
  demo.n_with_gpu = 100'000'000;
  demo.rows = {
      cpu_add("CPU, one core, -O0", solution01_o0::add),
      cpu_add("CPU, all cores, -O0", solution02_o0_omp::add),
      cpu_add("CPU, one core, -O3", solution03_native::add),
      cpu_add("CPU, all cores, -O3", solution03_omp::add),
      gpu_add("GPU, one thread", [](auto... vectors) { solution05::add(vectors..., 1); }),
      gpu_add("GPU, one block", [](auto... vectors) { solution05::add(vectors..., 1024); }),
      gpu_add_with_copies("GPU, grid, with copies", solution06::add),
      gpu_add("GPU, grid", solution06::add),
      gpu_add("GPU, tuned", given06::tuned_add),
      cub_add("GPU, NVIDIA's CUB"),

      cpu_sum("CPU, one core", WARPUP_EACH_TYPE(given10_native::sequential_sum)),
      cpu_sum("CPU, all cores", WARPUP_EACH_TYPE(given12_omp::parallel_sum)),
      gpu_sum_to_host("GPU, finished on the CPU", {solution11::sum}),
      gpu_sum("GPU, two launches", WARPUP_EACH_TYPE(solution12::sum)),
      gpu_sum("GPU, shuffles, wide loads", WARPUP_EACH_TYPE(given14::wide_loads)),
      gpu_sum("GPU, tuned", WARPUP_EACH_TYPE(given14::tuned_sum)),
      cub_sum("GPU, NVIDIA's CUB"),
  };
  demo.conclusions = {compare("GPU, tuned", "GPU, NVIDIA's CUB")};
  return demo.run(argc, argv);
}
