// Rows that find the steady temperatures of a plate in the host's memory.
#pragma once

#include <functional>
#include <string>

#include "common/core/results.hpp"
#include "lessons/18-capstone/harness/plate_verifier.hpp"

namespace warpup {

// A slow solver is timed over fewer sweeps.
enum class Pace { fast, slow };

struct PlateSolver {
  SolveFunction solve;
  Place place;
  Order order = Order::red_first;
  Pace pace = Pace::fast;
};

// Solves a small plate to the end, whatever n is.
Row settling_row(RowName name, const PlateSolver& solver);
// Makes a fixed number of sweeps over a plate of about n cells. Its time is that of one sweep.
Row sweeping_row(RowName name, const PlateSolver& solver);

// For a sweeping row.
Goal many_threads_sweep();
Goal the_plate_stays_on_the_gpu();

// For a settling row.
Goal it_stops_once_settled();
Goal tests_leave_the_plate_there();

void print_plate(const Results& results);

}  // namespace warpup
