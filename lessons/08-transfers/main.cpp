// A round trip to the GPU, whole and in parts, from pageable and from pinned memory; and how much
// work it takes to make the trip worthwhile.

#include "common/core/lesson.hpp"
#include "common/jobs/transfers.hpp"
#include "lessons/08-transfers/harness/payoff.hpp"
#include "stages.hpp"

using namespace warpup;

namespace {

// Each step flips the sign, which the compiler cannot know. So an even number of them costs their
// full time and leaves the plain sum, which can be verified to the last bit.
std::vector<Row> more_and_more_work(const Options&, const device::Facts&) {
  std::vector<Row> rows;
  for (const int steps : {0, 8, 32, 128, 512, 2048}) {
    const auto on_cpu = [steps](auto... vectors) {
      given_omp::add_and_work(vectors..., steps, -1, 0);
    };
    const auto on_gpu = [steps](auto... vectors) { given::add_and_work(vectors..., steps, -1, 0); };
    for (const Row& row :
         with_extra_work(steps, cpu_add({"cpu-more-work", "CPU, more work"}, on_cpu),
                         trip({"gpu-more-work", "GPU, more work"}, on_gpu, pinned_memory())))
      rows.push_back(row);
  }
  return rows;
}

}  // namespace

int main(int argc, char** argv) {
  const Memory pinned = your_memory(yours::allocate_vector, yours::free_vector);
  const Memory pageable = pageable_memory();
  const AddFunction add = given07::add;

  Lesson lesson("the cost of copies");
  lesson.n_with_gpu = 40'000'000;
  lesson.rows = {
      cpu_add({"cpu-all-cores", "CPU, all cores"}, solution03_omp::add),
      trip({"gpu-pageable", "GPU, pageable"}, add, pageable),
      trip({"gpu-pinned", "GPU, pinned"}, add, pinned)
          .yours()
          .goal(copies_are_pinned().at("allocate_vector")),
      trip({"upload-pageable", "upload, pageable"}, add, pageable, Part::upload),
      trip({"upload-pinned", "upload, pinned"}, add, pinned, Part::upload).yours(),
      trip("kernel", add, pinned, Part::kernel).yours(),
      trip({"download-pageable", "download, pageable"}, add, pageable, Part::download),
      trip({"download-pinned", "download, pinned"}, add, pinned, Part::download).yours(),
      allocation("pinning", pinned)
          .yours()
          .goal(all_is_freed("free what you allocate").at("free_vector")),
  };
  lesson.rows_for_card = more_and_more_work;
  lesson.charts = {print_round_trips, print_payoff};
  lesson.conclusions = {compare("gpu-pinned", "gpu-pageable"), compare("gpu-pinned", kBestCpu)};
  return lesson.run(argc, argv);
}
