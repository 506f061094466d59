// Four solvers for the heat in a plate. Each solves a small plate to the end, where the answer is
// known, and is timed over a fixed number of sweeps of a large one.

#include "common/core/lesson.hpp"
#include "lessons/18-capstone/harness/imbalance.hpp"
#include "lessons/18-capstone/harness/plate.hpp"
#include "lessons/18-capstone/harness/plate_verifier.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  const PlateSolver gauss_seidel = {given_omp::gauss_seidel, Place::cpu, Order::gauss_seidel,
                                    Pace::slow};
  const PlateSolver red_black = {given_omp::red_black, Place::cpu};
  const PlateSolver bolted_on = {given::copy_every_sweep, Place::gpu, Order::red_first, Pace::slow};
  const PlateSolver resident = {yours::solve, Place::gpu};

  Lesson lesson("porting a real program");
  lesson.n = uint64_t{256} * 256;
  lesson.n_with_gpu = uint64_t{2048} * 2048;
  lesson.rows = {
      sweeping_row({"cpu-gauss-seidel", "CPU, Gauss-Seidel"}, gauss_seidel),
      sweeping_row({"cpu-red-black", "CPU, red-black"}, red_black),
      sweeping_row({"gpu-copies-every-sweep", "GPU, copies every sweep"}, bolted_on),
      sweeping_row({"gpu-resident", "GPU, resident"}, resident)
          .yours()
          .goal(many_threads_sweep().at("void sweep("))
          .goal(the_plate_stays_on_the_gpu().at("int solve(")),
      imbalance_row({"largest-imbalance", "largest imbalance"}, yours::largest_imbalance)
          .yours()
          .goal(threads_combine_their_values().at("float largest_imbalance(")),
      first_test_row({"up-to-the-first-test", "up to the first test"}, yours::solve).yours(),
      settling_row({"cpu-gauss-seidel", "CPU, Gauss-Seidel"}, gauss_seidel),
      settling_row({"cpu-red-black", "CPU, red-black"}, red_black),
      settling_row({"gpu-resident", "GPU, resident"}, resident)
          .yours()
          .goal(it_stops_once_settled().at("int solve("))
          .goal(tests_leave_the_plate_there().at("int solve(")),
  };
  lesson.charts = {print_plate};
  lesson.conclusions = {compare("gpu-resident", kBestCpu),
                        compare("gpu-copies-every-sweep", kBestCpu),
                        compare("gpu-copies-every-sweep", "gpu-resident")};
  return lesson.run(argc, argv);
}
