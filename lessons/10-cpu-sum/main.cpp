// Four ways to add up 1 + 1/2 + 1/3 + ..., each with its speed and its error, and one wrong way.

#include <cmath>

#include "common/goals.hpp"
#include "common/lesson.hpp"
#include "common/sum.hpp"
#include "common/units.hpp"
#include "stages/given10_native.hpp"
#include "stages/given10_o0_omp.hpp"
#include "stages/yours_native.hpp"
#include "stages/yours_omp.hpp"

using namespace warpup;

namespace {

Row harmonic_sum(const char* name, float (*sum)(const float*, size_t)) {
  return cpu_sum(name, {sum}, Values::harmonic);
}

// A tree is log2(n) additions deep, and a loop at its leaves may add up to 128 more. Each can be
// off by 2^-24 of the total.
Judgment is_as_accurate_as_a_tree(const Evidence& run) {
  const double bound = (std::log2(run.n) + 128) * 0x1p-24;
  const double error = run.error.value_or(1);
  return {error <= bound, cat("the error is ", relative_error(error), " at n = ",
                              with_commas(run.n), "; a tree's is under ", relative_error(bound))};
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("a sum, its race and its rounding");
  lesson.rows = {
      harmonic_sum("sequential", given10_native::sequential_sum).baseline(),
      harmonic_sum("shared +=", given10_o0_omp::racing_sum).demonstrates("race"),
      harmonic_sum("OpenMP reduction", yours_omp::parallel_sum)
          .yours()
          .goal(all_threads_share_the_work().at("parallel_sum"))
          .goal(threads_do_not_queue().at("parallel_sum")),
      harmonic_sum("pairwise", yours_native::pairwise_sum)
          .yours()
          .also_check_large(500'009)
          .goal({"make pairwise_sum as accurate as a tree", is_as_accurate_as_a_tree,
                 "pairwise_sum"}),
      harmonic_sum("in a double", given10_native::sum_in_double),
  };
  lesson.conclusions = {compare("OpenMP reduction", "sequential"),
                        compare("pairwise", "sequential")};
  return lesson.run(argc, argv);
}
