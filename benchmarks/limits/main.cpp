// The course's best CPU loops and pipelines, against what the machine can do at most. The host's
// speed drifts, so the rows of a table are timed in turns.

#include "benchmarks/limits/yardsticks.hpp"
#include "common/core/lesson.hpp"
#include "common/jobs/sum.hpp"
#include "lessons/17-streams/harness/streaming.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson limits("the CPU's memory and the link to the GPU");
  limits.n = 400'000'000;  // STREAM asks for arrays of four times the largest cache
  limits.rows = {
      cpu_add({"stream", "STREAM"}, yardsticks::stream_add).yardstick().base_of_speedups(),
      cpu_add({"cpu-all-cores", "CPU, all cores"}, solution03_omp::add),
      cpu_add({"past-the-cache", "past the cache"}, yardsticks::add_past_the_cache),
      cpu_sum({"stream", "STREAM"}, {yardsticks::stream_read}).yardstick().base_of_speedups(),
      cpu_sum({"cpu-all-cores", "CPU, all cores"}, WARPUP_EACH_TYPE(given12_omp::parallel_sum)),
  };
  for (Row row : {
           bare_copies({"both-ways-at-once", "both ways at once"}, Copies::both_ways, given07::add)
               .base_of_speedups(),
           streamed_add("overlapped", {solution17::set_up, solution17::add, solution17::tear_down},
                        pinned_memory()),
           streamed_add("tuned",
                        {given17::tuned_set_up, given17::tuned_add, given17::tuned_tear_down},
                        pinned_memory()),
       }) {
    limits.rows.push_back(row.in_table("streamed add").at_size(100'000'000));
  }
  for (Row& row : limits.rows) row.timing.rounds = 9;
  limits.conclusions = {share_of("cpu-all-cores", "stream"),
                        share_of("tuned", "both-ways-at-once")};
  return limits.run(argc, argv);
}
