// All that a report says, before any of it is drawn.
#pragma once

#include <string>
#include <vector>

#include "tools/report/charts.hpp"
#include "tools/report/inputs.hpp"

namespace warpup::report {

struct Section {
  std::string title, introduction;
  std::string command;  // that gives its results
  Charts charts;        // those of one name lie together
};

// Charts point into the machines, and those into the runs, so this stays where it is made.
struct Contents {
  // The recorded results are read only if the others have no time from a GPU.
  Contents(Declarations declarations, const std::vector<std::string>& inputs,
           const std::string& recorded_folder);
  Contents(const Contents&) = delete;
  Contents& operator=(const Contents&) = delete;

  std::vector<Chart*> charts();

  Declarations lessons;
  Inputs own, recorded;
  std::vector<Machine> machines;
  std::vector<Section> sections;
};

}  // namespace warpup::report
