// Ratios between two rows of one run, and the words for them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/report/run.hpp"

namespace warpup::report {

struct Ratio {
  const Timed *row, *other;

  double value() const { return speed_over(*row, *other); }  // above 1 if `row` is faster
  bool is_a_tie() const;                                     // within their spread, or 1%
};
using Ratios = std::vector<Ratio>;

// At each size that both rows ran at. An empty `type` means the table's main type.
Ratios ratios_of(const Run& run, const RowId& row, const RowId& other, std::string type = "");

// These need at least one ratio.
double geometric_mean(const Ratios& ratios);
const Ratio& lowest(const Ratios& ratios);
const Ratio& highest(const Ratios& ratios);

// The smallest size from which the row stays ahead, or null if it is not ahead at the largest.
const Ratio* crossover_in(const Ratios& ratios);

// "is ahead of the CPU from n = 1e6 on", and the like.
std::string crossover_words(const Ratios& ratios, const std::string& other);

// "is 2.00× as fast as the CPU", "takes 2.00× as long as the CPU" or "is about as fast as the CPU".
// `other` may be empty.
std::string speed_words(const Ratio& ratio, const std::string& other);

// What a reader must know about these rows' times: transfers, the CPU's cache, smaller sizes.
std::string conditions_of(const Run& run, const Rows& rows);

// "with transfers" or "without transfers" if that holds for all of the GPU rows, and else nothing.
std::string transfers_of(const Rows& rows);

// These give the row's shape if it has one, and otherwise "1e8", "n = 1e8" and "1e8 floats".
std::string size_of(const Timed& row);
std::string size_words(const Timed& row);
std::string elements_words(const Timed& row);

std::string plural_of(const std::string& type);

}  // namespace warpup::report
