// The parts of a lesson's screen, from top to bottom.
#pragma once

#include <string>
#include <vector>

#include "common/core/results.hpp"

namespace warpup {

// view_checks.cpp
void print_heading(const std::string& title, const Results& results, bool has_gpu_rows);
void print_checks(const Results& results);

// The measurements of one table and type, at one size or, in a sweep, at several.
using Table = std::vector<const Measurement*>;
std::vector<Table> tables_of(const Results& results);

// view_tables.cpp and view_ladder.cpp
void print_table(const Results& results, const Table& table);
void print_ladder(const Results& results, const Table& table);
std::string table_title(const Table& table);
std::string remarks_on(const Results& results, const Measurement& measurement);
std::string why_untimed(const Measurement& measurement);
void print_legend(const Results& results, bool with_spread);

// view_verdict.cpp
void print_verdict(const Results& results);

}  // namespace warpup
