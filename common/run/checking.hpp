// Has the rows checked on the emulator, by this program's twin that is built for it.
#pragma once

#include <string>
#include <vector>

#include "common/core/results.hpp"
#include "common/run/messages.hpp"
#include "common/run/options.hpp"

namespace warpup {

enum class Whose { all, yours };

// The GPU rows and the student's. A given CPU row is verified where it is timed.
std::vector<Check> check_rows(const std::vector<Row>& rows, const Options& options,
                              Whose whose = Whose::all);

// The rows with these indices, with up to `at_once` checkers running side by side.
std::vector<Check> check_chosen_rows(const std::vector<Row>& rows,
                                     const std::vector<size_t>& chosen, const Options& options,
                                     int at_once);

// Throws a Refusal if the checker was stopped by anything but the code that it was checking.
void require_fair_run(const Finished& checker);

// What a checker's messages and exit say about its row. Throws a Refusal if they say nothing about
// it, as when the checker was killed or ran out of memory.
Check read_check(const Row& row, const Answer& checker);

std::string checker_path();

}  // namespace warpup
