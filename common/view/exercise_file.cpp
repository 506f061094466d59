#include "common/view/exercise_file.hpp"

#include <algorithm>

namespace warpup {
namespace {

bool mentions(const std::string& line, const std::string& text) {
  return line.find(text) != std::string::npos;
}

std::string code_of(const std::string& line) { return line.substr(0, line.find("//")); }

}  // namespace

int line_to_edit(const std::vector<std::string>& lines, const std::string& anchor) {
  auto start = std::find_if(lines.begin(), lines.end(), [&](const std::string& line) {
    return mentions(code_of(line), anchor);
  });
  if (start == lines.end())
    start = std::find_if(lines.begin(), lines.end(),
                         [&](const std::string& line) { return mentions(line, anchor); });
  if (start == lines.end()) start = lines.begin();
  const bool is_anchored = start != lines.begin();
  const auto todo = std::find_if(start, lines.end(), [&](const std::string& line) {
    return mentions(line, "TODO") || (is_anchored && line == "}");
  });
  return static_cast<int>((todo != lines.end() && mentions(*todo, "TODO") ? todo : start) -
                          lines.begin()) +
         1;
}

}  // namespace warpup
