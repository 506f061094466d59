#include <doctest/doctest.h>

#include <cmath>

#include "lessons/18-capstone/harness/plate_verifier.hpp"

using namespace warpup;

namespace {

// Jacobi's method, which shares no code with the verifier.
std::vector<float> settle(const PlateProblem& problem, int passes) {
  std::vector<float> plate = problem.start;
  const size_t side = problem.side;
  for (int pass = 0; pass < passes; ++pass) {
    const std::vector<float> old = plate;
    for (size_t i = side; i < side * (side - 1); ++i) {
      if (i % side != 0 && i % side != side - 1)
        plate[i] = (old[i - 1] + old[i + 1] + old[i - side] + old[i + side]) / 4;
    }
  }
  return plate;
}

}  // namespace

TEST_SUITE("18-capstone") {
  TEST_CASE("only a plate that has settled matches the exact one") {
    PlateVerifier verifier(heated_plate(33));
    const auto kind = [&](const std::vector<float>& plate) {
      return verifier.judge_steady_state(plate.data(), 1, Order::red_first).kind;
    };
    std::vector<float> settled = settle(verifier.problem(), 3000);
    CHECK(kind(settled) == Outcome::right);
    CHECK(kind(settle(verifier.problem(), 300)) == Outcome::wrong);
    CHECK(kind(verifier.problem().start) == Outcome::untouched);
    settled[500] += 1e-4F;  // close enough to the formula, but out of balance
    CHECK(kind(settled) == Outcome::wrong);
    settled[500] = NAN;
    CHECK(kind(settled) == Outcome::wrong);
  }
}
