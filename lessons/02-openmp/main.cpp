// The same loop on more and more threads, still with no optimization.

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "common/run/host.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson lesson("all the cores, with OpenMP");
  lesson.rows = {cpu_add({"one-core-no-openmp", "one core, no OpenMP"}, solution01_o0::add)
                     .base_of_speedups()};
  for (const int threads : doubling_up_to(cpu_threads())) {
    const RowName name(cat(threads, threads == 1 ? "-thread" : "-threads"),
                       counted(threads, "thread"));
    Row row = cpu_add(name, yours_o0_omp::add).yours().on_threads(threads);
    lesson.rows.push_back(threads < cpu_threads() ? row.no_large_check() : row);
  }
  Row& all_threads = lesson.rows.back();
  all_threads.check_on_many_cores()
      .goal(all_threads_share_the_work().at("void add"))
      .goal(each_element_is_written_once().at("void add"))
      .goal(threads_do_not_queue().at("void add"));
  lesson.conclusions = {compare(all_threads.id, "1-thread")};
  return lesson.run(argc, argv);
}
