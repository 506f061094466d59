// Steady heat flow on a square plate: its inputs, and what a solver must make of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/core/row.hpp"

namespace warpup {

constexpr int kLongestWait = 50;  // sweeps between two tests for convergence
// More inner rows than a block has threads, or the scratch space has floats.
constexpr int kWideSide = 1030;

enum class Order { gauss_seidel, red_first, black_first };

struct PlateProblem {
  int side = 0;
  float omega = 1;
  float tolerance = 0;  // 0 for a fixed number of sweeps
  int max_sweeps = 0;
  std::vector<float> start;  // side × side, row by row; the edges never change
};

// Returns the number of sweeps that it made.
using SolveFunction =
    std::function<int(float* plate, int side, float omega, float tolerance, int max_sweeps)>;

struct Plate {
  int side;
  int variant = 0;         // which of a row's problems it is
  bool is_a_check = true;  // and not a size that was asked for
};

Case plate_case(const Plate& plate);
// A row whose cases are plates. It has no trial and no small cases yet.
Row row_of_plates(RowName name, const char* table, Place place);
// One plate of about n cells, whose count of inner cells a float rounds down to whole blocks.
std::vector<Case> large_plates(uint64_t n);
// Such as "33 × 33".
std::string name_of_side(uint64_t side);

// The furthest that an inner cell is from the average of its neighbors.
float largest_imbalance(const float* plate, int side);

// One edge is heated, and the steady state is known exactly.
PlateProblem heated_plate(int side);
// Random temperatures, so that a cell that is missed or a neighbor that is mistaken shows.
PlateProblem random_plate(int side, int sweeps, uint64_t seed);
// Level but for one cell, which fades so slowly that the plate never settles. A test for
// convergence that misses the cell stops too soon.
PlateProblem plate_with_spot(int side, int row, int column, float height);

// Knows the right answers to one problem.
class PlateVerifier {
 public:
  explicit PlateVerifier(PlateProblem problem) : problem_(std::move(problem)) {}

  const PlateProblem& problem() const { return problem_; }

  // After max_sweeps, the plate must be what that many sweeps in this order leave. In place of
  // red_first, black_first will do, and gauss_seidel is unfinished.
  Outcome judge_sweeps(const float* plate, int sweeps, Order order);

  // A heated_plate() must be settled, and match the exact solution. The figures have `sweeps`, and
  // `sweeps_needed` in this order.
  Outcome judge_steady_state(const float* plate, int sweeps, Order order);

 private:
  const std::vector<float>& after_sweeps(Order order);

  PlateProblem problem_;
  std::map<Order, std::vector<float>> references_;
};

}  // namespace warpup
