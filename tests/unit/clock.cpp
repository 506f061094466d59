// The emulator's vector clock, against a plain table.

#include "emulator/runtime/streams/vector_clock.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>

TEST_SUITE("checking") {
  TEST_CASE("a clock that shares its tree holds what a plain table would") {
    using warpup_emu::Serial;
    constexpr uint32_t kStreams = 23;
    struct Pair {
      warpup_emu::Clock clock;
      std::array<Serial, kStreams> table{};
    };
    std::array<Pair, 8> pairs;
    std::mt19937 random(1);
    int differences = 0;
    for (Serial now = 1; now < 20000; ++now) {
      auto& [clock, table] = pairs[random() % pairs.size()];
      const Pair other = pairs[random() % pairs.size()];
      const auto stream = static_cast<uint32_t>(random() % kStreams);
      if (const auto choice = random() % 100; choice < 60) {
        clock.add(stream, now);
        table[stream] = now;
      } else if (choice < 99) {
        clock.join(other.clock);
        for (uint32_t i = 0; i < kStreams; ++i) table[i] = std::max(table[i], other.table[i]);
      } else {
        clock.raise_floor(now / 2 + 1);
        for (Serial& known : table) known = std::max(known, now / 2);
      }
      bool lacks_any = false;
      for (uint32_t i = 0; i < kStreams; ++i) {
        differences += !clock.has(i, table[i]) || clock.has(i, table[i] + 1);
        lacks_any |= other.table[i] > table[i];
      }
      differences += clock.newest() != *std::max_element(table.begin(), table.end());
      if (clock.floor() >= other.clock.floor())
        differences += (clock.one_missing_from(other.clock) != 0) != lacks_any;
    }
    CHECK(differences == 0);
  }
}
