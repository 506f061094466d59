#include <doctest/doctest.h>

#include "lessons/08-transfers/harness/payoff.hpp"

using namespace warpup;

TEST_SUITE("08-transfers") {
  TEST_CASE("the break-even lies between the last loss and the next win") {
    CHECK(break_even({{0, 0.2}, {100, 0.5}, {200, 1.5}}) == doctest::Approx(150));
    CHECK(break_even({{0, 1.1}, {100, 0.5}, {200, 1.5}}) == doctest::Approx(150));
    CHECK(break_even({{0, 1.2}, {100, 2}}) == 0);
    CHECK(!break_even({{0, 0.2}, {100, 0.9}}));
  }
}
