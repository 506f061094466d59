// What the kit's fast paths aim at, and what one bench reached.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/report/declaration.hpp"

namespace warpup::bench {

struct Score {
  std::string what, against, reached, target;
  bool is_met = false;
};

// One kernel's time by two clocks.
struct TimerCheck {
  double kit_seconds, profiler_seconds;
};

// A ratio within one run. There is none unless the run timed all that the target needs.
std::optional<Score> score_of(const report::Target& target, const report::Run& run);
std::optional<Score> score_of(const std::vector<TimerCheck>& checks);

// A Markdown table, whose columns line up on a terminal too.
std::string table_of(const std::vector<Score>& scores);

}  // namespace warpup::bench
