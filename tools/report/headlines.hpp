// Each machine's headline figures, for the top of the page.
#pragma once

#include <vector>

#include "tools/report/charts.hpp"

namespace warpup::report {

// A cell's first line is its figure, and its others say more about that.
Table machines_table(const Declarations& lessons, const std::vector<Machine>& machines);

// A chart for each headline that is a table's fastest row, if two or more machines have that.
Charts machines_compared(const Declarations& lessons, const std::vector<Machine>& machines);

}  // namespace warpup::report
