// Turns charts into SVG, with gnuplot.
#pragma once

#include <string>
#include <vector>

#include "tools/report/chart.hpp"

namespace warpup::report {

// On the PATH, or where `make report` unpacks it. Empty if there is none that runs.
std::string find_gnuplot();

// A chart on a slide has larger type, and leaves its title and its fine print to the slide.
enum class Medium { page, slide };

// Sets each chart's `svg`. Throws a Refusal if gnuplot is missing or fails.
void render(const std::vector<Chart*>& charts, Medium medium = Medium::page);

// The chart's name, with its machine's if it has one.
std::string id_of(const Chart& chart);

}  // namespace warpup::report
