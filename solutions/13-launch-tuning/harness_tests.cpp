#include <doctest/doctest.h>

#include "lessons/13-launch-tuning/harness/launches.hpp"

using namespace warpup;

TEST_SUITE("13-launch-tuning") {
  TEST_CASE("occupancy counts the limit on blocks, spare lanes and the last wave") {
    const warpup_emu::Card card = {10, 1536, 24};
    CHECK(filling_of(60, 256, card).occupancy == 1);
    CHECK(filling_of(240, 32, card).occupancy == 0.5);
    CHECK(filling_of(61, 256, card).occupancy == doctest::Approx(61.0 / 120));
    CHECK(filling_of(240, 33, card).occupancy == doctest::Approx(33.0 / 64));
    CHECK(filling_of(20, 1024, card).waves == 2);
  }

  TEST_CASE("a sweep has every launch of the grid for both sums, and a plain run one map") {
    Options options;
    CHECK(grid_of_launches({}, options).size() == 6 * 6);
    options.sweep = true;
    CHECK(grid_of_launches({}, options).size() == 2 * 6 * (6 + 12));
    CHECK(Launch{1024, 1024}.blocks_for(1'000'000) == 977);
    CHECK(Launch{0, 32, 3}.blocks_for(97) == 2);
  }
}
