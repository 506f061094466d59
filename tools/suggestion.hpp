// Guesses what a mistyped word was meant to be.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace warpup {

// The fewest insertions, deletions, changes and swaps of neighbors that turn one into the other.
size_t count_typos(const std::string& typed, const std::string& meant);

// The closest of the lowercase `words`, if any is close.
std::optional<std::string> closest_word(std::string typed, const std::vector<std::string>& words);

// These two take the names of the lessons' folders. The guess is empty if there is no telling.
std::string guess_number(const std::string& typed, const std::vector<std::string>& lessons);
std::string list_numbers(const std::vector<std::string>& lessons);

}  // namespace warpup
