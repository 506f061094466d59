// Five jobs with a bug each. A case reaches the GPU only once the emulator finds no fault in it.

#include "answers.hpp"
#include "common/core/goals.hpp"
#include "common/core/lesson.hpp"
#include "common/jobs/arrays.hpp"
#include "common/run/verification.hpp"
#include "stages.hpp"

using namespace warpup;

namespace {

size_t as_many(size_t n) { return n; }
size_t one_fewer(size_t n) { return n > 0 ? n - 1 : 0; }
size_t ten(size_t) { return 10; }

// Millions of these are asked for in order, so each builds on the one before where it can.
float running_total(const Input& in, size_t n, size_t i) {
  thread_local size_t next = 0;
  thread_local float total = 0;
  const bool follows = i == next && i % answers::kTileSize != 0;
  next = i + 1;
  return total = follows ? total + in[i] : answers::running_total(in, n, i);
}

// So that no bug is mended by doing without threads, or by not looking.
Judgment is_still_parallel_and_checked(const Evidence& run) {
  const uint64_t threads = largest(run, &warpup_emu::LaunchCounts::threads_that_worked);
  if (threads < 1024) return {false, counted(threads, "thread") + " worked"};
  return {
      run.counters.unchecked_launches == 0,
      run.counters.unchecked_launches == 0 ? "" : "nothing looks at what cudaGetLastError says"};
}

Row bug(int number, const char* name, const ArrayFunction& function, const ArrayJob& job,
        const char* fault, const char* anchor) {
  Row row = array_row(cat(number, ": ", name), function, job);
  row.own_cases = {{1000}, {0}, {1}, {2}, {255}, {256}, {257}, {4099}};
  return row.yours().planted(fault).goal(
      {cat("case ", number, " runs on a grid, and checks its launch"),
       is_still_parallel_and_checked, anchor});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("five bugs");
  lesson.n = 1'000'000;
  lesson.rows = {
      bug(1, "differences", yours::differences, {one_fewer, answers::difference<Input>},
          "out-of-bounds", "differences_kernel"),
      bug(2, "running totals", yours::running_totals, {as_many, running_total}, "race",
          "running_totals_kernel"),
      bug(3, "count digits", yours::count_digits, {ten, answers::digit_count<Input>},
          "uninitialized", "void count_digits("),
      bug(4, "reverse tiles", yours::reverse_tiles, {as_many, answers::reversed<Input>},
          "divergent-barrier", "reverse_tiles_kernel")
          .only_emulated(),
      bug(5, "twice", yours::twice, {as_many, answers::twice<Input>}, "bad-launch", "void twice("),
  };
  // Barriers are slow to emulate.
  lesson.rows[1].largest_unsampled_n = lesson.rows[3].largest_unsampled_n = kOverAMillion;
  lesson.rows[2].arrays_moved = 1;
  lesson.rows[2].largest_n = 100'000'000;  // a float counts no further than 2^24
  lesson.rows[4].own_cases.push_back({300'007});
  lesson.rows[4].check_last({kOverAMillion});
  return lesson.run(argc, argv);
}
