// Results for scripts and spreadsheets. docs/reference.md describes the fields, which later
// releases keep.
#pragma once

#include <string>

#include "common/results.hpp"

namespace warpup {

constexpr int kResultsFormat = 1;

std::string to_json(const Results& results);
std::string to_csv(const Results& results);

// Quoted where needed, and never taken for a formula.
std::string csv_cell(const std::string& text);

}  // namespace warpup
