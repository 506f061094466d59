#include "common/core/goals.hpp"

#include <algorithm>

#include "common/run/emulation.hpp"

namespace warpup {

using warpup_emu::LaunchCounts;

uint64_t total(const Evidence& evidence, LaunchCount count) {
  uint64_t sum = 0;
  for (const LaunchCounts& launch : evidence.counters.launches) sum += launch.*count;
  return sum;
}

uint64_t largest(const Evidence& evidence, LaunchCount count) {
  uint64_t most = 0;
  for (const LaunchCounts& launch : evidence.counters.launches)
    most = std::max(most, launch.*count);
  return most;
}

Goal each_element_is_written_once() {
  return {"add each pair of elements once", [](const Evidence& run) {
            const uint64_t writes =
                (total(run, &LaunchCounts::bytes_written) + run.counters.host_bytes_written) /
                sizeof(float);
            // `sum[i] = a[i]; sum[i] += b[i];` is only long-winded, and a repeated loop writes
            // more.
            return Judgment{writes >= run.n && writes <= 2 * run.n,
                            cat(counted(writes, "write"), " for ", counted(run.n, "element"))};
          }};
}

Goal all_threads_share_the_work() {
  return {"share the loop among the threads", [](const Evidence& run) {
            const uint64_t threads = std::max<uint64_t>(run.counters.openmp_threads_that_worked, 1);
            return Judgment{
                threads >= 4,
                cat(threads, " of the check's 4 worked",
                    threads == 1 ? "; only a `parallel` pragma starts the others" : "")};
          }};
}

Goal threads_do_not_queue() {
  return {"let the threads work without waiting for each other at every element",
          [](const Evidence& run) {
            return Judgment{run.counters.openmp_locks < run.n / 16,
                            run.counters.openmp_locks < run.n / 16
                                ? ""
                                : "they take turns " + counted(run.counters.openmp_locks, "time")};
          }};
}

Goal many_blocks_share_the_work() {
  return {"spread the work over a grid that fills a GPU", [](const Evidence& run) {
            constexpr uint64_t kMultiprocessors = warpup_emu::Card{}.multiprocessors;
            const uint64_t blocks = largest(run, &LaunchCounts::blocks_that_worked);
            const uint64_t threads = largest(run, &LaunchCounts::threads_that_worked);
            const uint64_t launched = largest(run, &LaunchCounts::blocks);
            if (launched > run.n / 2)
              return Judgment{false,
                              cat("only ", with_commas(blocks), " of ", counted(launched, "block"),
                                  " had any work; divide n by the threads in a block")};
            return Judgment{blocks >= kMultiprocessors && threads >= 32 * blocks,
                            cat(counted(threads, "thread"), " in ", counted(blocks, "block"),
                                " worked on ", counted(run.n, "element"))};
          }};
}

Goal indices_have_64_bits(const AddFunction& add) {
  const auto judge = [add](const Evidence& run) {
    // Until the work is shared, even one thread would take minutes at such a size.
    if (!many_blocks_share_the_work().judge(run).is_met ||
        !each_element_is_written_once().judge(run).is_met)
      return Judgment{false, "this is tried once the other goals are met"};
    return emulation::judge_wide_indices(add);
  };
  return Goal{"use 64-bit indices, for vectors of billions of elements", judge}.optional();
}

Goal each_value_is_read_once() {
  return {"read each value once", [](const Evidence& run) {
            const uint64_t reads = total(run, &LaunchCounts::bytes_read) / sizeof(float);
            return Judgment{reads < run.n * 3 / 2,
                            cat(counted(reads, "read"), " for ", counted(run.n, "value"),
                                ", partial sums included")};
          }};
}

Goal blocks_add_up_as_a_tree() {
  return {"add up each block's sums as a tree", [](const Evidence& run) {
            // A tree over 1,024 threads takes 3 accesses in each of 10 steps; a loop takes one a
            // thread.
            constexpr uint64_t kMostAccesses = 48;
            const uint64_t accesses = largest(run, &LaunchCounts::most_shared_accesses_by_a_thread);
            const uint64_t blocks = total(run, &LaunchCounts::blocks);
            if (blocks == 0) return Judgment{false, "no kernel ran"};
            if (total(run, &LaunchCounts::atomics) + total(run, &LaunchCounts::shared_atomics) >
                32 * blocks)
              return Judgment{false, "the threads queue up at an atomic instead"};
            const bool has_steps = total(run, &LaunchCounts::barriers) >= 2 * blocks ||
                                   total(run, &LaunchCounts::shuffles) > 0;
            return Judgment{has_steps && accesses <= kMostAccesses,
                            cat("the busiest thread makes ", counted(accesses, "access"),
                                " to shared memory to combine them")};
          }};
}

Goal copies_back_at_most(uint64_t bytes, const std::string& text) {
  return {text, [bytes](const Evidence& run) {
            return Judgment{!run.counters.launches.empty() && run.counters.bytes_to_host <= bytes,
                            counted(run.counters.bytes_to_host, "byte") + " came back"};
          }};
}

}  // namespace warpup
