#include "tools/inside/words.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "common/view/screen.hpp"

namespace warpup::inside {
namespace {

std::string demangled(const std::string& symbol) {
  if (!starts_with(symbol, "_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

std::string quoted_for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || contains("_-+=/.,:", std::string(1, static_cast<char>(c)));
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string trimmed(const std::string& text) {
  constexpr const char* kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

std::string joined(const std::vector<std::string>& pieces, const std::string& separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const size_t at = text.find(before);
  if (at == std::string::npos) return "";
  const std::string rest = text.substr(at + before.size());
  return rest.substr(0, rest.find(after));
}

std::string clipped(const std::string& text, size_t width) {
  if (width_of(text) <= width) return text;
  size_t end = 0;
  while (width_of(text.substr(0, end + 1)) < width) ++end;
  return text.substr(0, end) + "…";
}

std::string plain_name(const std::string& symbol) {
  std::string full = demangled(symbol.substr(0, symbol.find('.', 1)));  // g++ adds .cold and more
  replace_all(full, "(anonymous namespace)::", "");
  std::string name;
  int parentheses = 0, brackets = 0;
  bool has_parameters = false;
  for (const char c : full) {
    const bool is_outside = parentheses == 0 && brackets == 0;
    parentheses += c == '(' && brackets == 0 ? 1 : 0;
    has_parameters |= parentheses > 0;
    if (c == ' ' && is_outside && !has_parameters) {
      name.clear();  // that was the type of the result
    } else if (parentheses == 0) {
      name += c;
      brackets += c == '<' ? 1 : c == '>' ? -1 : 0;
    }
    parentheses -= c == ')' && brackets == 0 ? 1 : 0;
  }
  // nvcc puts a file's static functions in a namespace of its own making.
  return starts_with(name, "_INTERNAL_") && contains(name, "::") ? name.substr(name.find("::") + 2)
                                                                 : name;
}

std::string for_a_shell(const std::vector<std::string>& command) {
  constexpr size_t kRoom = kScreenWidth - 2;
  std::string text, line = " ";
  for (const std::string& argument : command) {
    std::string word = quoted_for_shell(argument);
    if (line.size() > 3 && width_of(line) + 1 + width_of(word) > kRoom) {
      text += line + " \\\n";
      line = "   ";
    }
    line += " ";
    // Outside quotes, a word goes on after a backslash if the next line is not indented.
    while (word[0] != '\'' && width_of(line) + word.size() > kRoom) {
      const size_t comma = word.rfind(',', kRoom - line.size() - 1);
      const size_t end = comma == std::string::npos ? kRoom - line.size() : comma + 1;
      text += line.append(word, 0, end) + "\\\n";
      line.clear();
      word.erase(0, end);
    }
    line += word;
  }
  return text + line;
}

void refuse_look(ExitCode code, const std::string& text) {
  const std::string label = "error: ";
  throw Refusal(code, wrap(label, text).substr(label.size()));
}

}  // namespace warpup::inside
