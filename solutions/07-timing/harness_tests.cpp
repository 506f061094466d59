#include <doctest/doctest.h>

#include "common/core/results.hpp"
#include "lessons/07-timing/harness/timers.hpp"

using namespace warpup;

namespace {

Measurement measured(const Row& row, double seconds) {
  return {&row, "float", 100'000'000, 100'000'000, {}, Timing{seconds, 0, 3}, ""};
}

}  // namespace

TEST_SUITE("07-timing") {
  TEST_CASE("a time is refuted only if the memory could not do it") {
    const Row cpu = cpu_add("CPU", {}), fake = gpu_add("fake", {}), sound = gpu_add("sound", {});
    Results results;
    results.gpu.emplace().peak_bytes_per_second = 320e9;
    results.measurements = {measured(cpu, 13e-3), measured(fake, 5e-6), measured(sound, 5e-3)};
    CHECK(refute("fake").sentence(results).find(
              "a speed-up of 2,600×. But this card needs at least 3.75 ms") != std::string::npos);
    CHECK(refute("sound").sentence(results).empty());
    CHECK(agreement("fake", "sound").sentence(results).find("reads 0.00100×") != std::string::npos);
  }
}
