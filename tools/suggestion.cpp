#include "tools/suggestion.hpp"

#include <algorithm>
#include <cctype>

namespace warpup {

size_t count_typos(const std::string& typed, const std::string& meant) {
  // typos[i][j] is the answer for the first i letters of one and the first j of the other.
  std::vector<std::vector<size_t>> typos(typed.size() + 1, std::vector<size_t>(meant.size() + 1));
  for (size_t i = 0; i <= typed.size(); ++i) {
    for (size_t j = 0; j <= meant.size(); ++j) {
      size_t& fewest = typos[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      fewest = std::min({typos[i - 1][j] + 1, typos[i][j - 1] + 1,
                         typos[i - 1][j - 1] + (typed[i - 1] == meant[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
        fewest = std::min(fewest, typos[i - 2][j - 2] + 1);
    }
  }
  return typos.back().back();
}

std::optional<std::string> closest_word(std::string typed, const std::vector<std::string>& words) {
  for (char& c : typed) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  std::optional<std::string> closest;
  size_t fewest = typed.size() < 5 ? 2 : 3;
  for (const std::string& word : words) {
    const bool is_cut_short = typed.size() >= 3 && word.rfind(typed, 0) == 0 && typed != word;
    const size_t typos = is_cut_short ? 1 : count_typos(typed, word);
    if (typos >= fewest) continue;
    fewest = typos;
    closest = word;
  }
  return closest;
}

std::string guess_number(const std::string& typed, const std::vector<std::string>& lessons) {
  const std::string part = typed.substr(typed.find_first_of("-_") == 0 ? 1 : 0);
  for (const std::string& lesson : lessons) {
    if (typed.size() >= 3 && lesson.find(part) != std::string::npos) return lesson.substr(0, 2);
  }
  std::string digits;
  for (const char c : typed) {
    if (c >= '0' && c <= '9') digits += c;
    if (typed.size() <= 2 && (c == 'O' || c == 'o')) digits += '0';
    if (typed.size() <= 2 && (c == 'I' || c == 'l')) digits += '1';
  }
  if (digits.empty() || lessons.empty()) return "";
  digits.erase(0, digits.find_first_not_of('0'));
  digits = digits.size() < 2 ? std::string(2 - digits.size(), '0') + digits : digits.substr(0, 2);
  for (const std::string& number : {digits, std::string(digits.rbegin(), digits.rend())}) {
    for (const std::string& lesson : lessons) {
      if (lesson.substr(0, 2) == number) return number;
    }
  }
  return (digits < lessons.front() ? lessons.front() : lessons.back()).substr(0, 2);
}

std::string list_numbers(const std::vector<std::string>& lessons) {
  std::string list = "The lessons are:";
  for (const std::string& lesson : lessons) list += " " + lesson.substr(0, 2);
  return list;
}

}  // namespace warpup
