// What can be read off the text of the student's file.
#pragma once

#include <string>
#include <vector>

namespace warpup {

// The line to work on, from 1: the first TODO at or after the first line of code that has `anchor`,
// if that comes before the function ends; otherwise the anchor's own line.
int line_to_edit(const std::vector<std::string>& lines, const std::string& anchor);

}  // namespace warpup
