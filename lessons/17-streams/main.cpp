// Vectors of any length through a fixed amount of GPU memory: a chunk at a time, and overlapped.

#include "common/core/lesson.hpp"
#include "common/jobs/transfers.hpp"
#include "lessons/17-streams/harness/streaming.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  const Memory memory = your_memory(yours::allocate_vector, yours::free_vector);

  Lesson lesson("streams");
  lesson.n_with_gpu = 100'000'000;
  lesson.rows = {
      streamed_cpu_add({"cpu-all-cores", "CPU, all cores"}, solution03_omp::add),
      bare_copies({"the-upload-alone", "the upload alone"}, Copies::upload, given07::add),
      bare_copies({"both-ways-at-once", "both ways at once"}, Copies::both_ways, given07::add),
      streamed_add({"one-chunk-at-a-time", "one chunk at a time"},
                   {given::set_up, given::add, given::tear_down}, pinned_memory()),
      streamed_add("tuned", {given::tuned_set_up, given::tuned_add, given::tuned_tear_down},
                   pinned_memory())
          .at_most(100'000'000),
      streamed_add("overlapped", {yours::set_up, yours::add, yours::tear_down}, memory)
          .yours()
          .goal(memory_does_not_grow().at("void add("))
          .goal(all_is_freed("free the slots").at("void tear_down("))
          .goal(copies_are_pinned().at("allocate_vector("))
          .goal(copies_overlap_kernels().at("void add(")),
      allocation({"a-vector", "a vector"}, memory)
          .yours()
          .only_emulated()
          .unlisted()
          .goal(all_is_freed("free the vectors").at("free_vector(")),
  };
  lesson.conclusions = {compare("overlapped", "one-chunk-at-a-time"),
                        share_of("overlapped", "the-upload-alone"),
                        share_of("overlapped", "both-ways-at-once"),
                        compare("tuned", "overlapped"),
                        compare("overlapped", kBestCpu),
                        footprint_of("overlapped")};
  return lesson.run(argc, argv);
}
