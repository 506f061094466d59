// Draws the rows from grid_of_launches().
#pragma once

#include <string>

#include "common/core/conclusions.hpp"

namespace warpup {

// A map for each sum, type and size, with its best launch.
void print_heat_maps(const Results& results);

// How far the row is from the best in-place launch in the map.
Conclusion distance_from_best(const std::string& row);

}  // namespace warpup
