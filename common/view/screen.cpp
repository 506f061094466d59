#include "common/view/screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "support/text.hpp"

namespace warpup {

std::string paint(const std::string& code, const std::string& text) {
  static const bool is_colored = wants_color(STDOUT_FILENO);
  return is_colored && !text.empty() ? cat("\x1b[", code, "m", text, "\x1b[0m") : text;
}

size_t width_of(const std::string& text) {
  size_t width = 0;
  bool in_escape = false;
  for (const char c : text) {
    const bool continues_a_character = (c & 0xC0) == 0x80;
    in_escape |= c == '\x1b';
    width += in_escape || continues_a_character ? 0 : 1;
    in_escape &= c != 'm';
  }
  return width;
}

std::string repeat(const std::string& text, size_t times) {
  std::string repeated;
  for (size_t i = 0; i < times; ++i) repeated += text;
  return repeated;
}

std::string pad_right(const std::string& text, size_t width) {
  return text + repeat(" ", width - std::min(width, width_of(text)));
}

std::string pad_left(const std::string& text, size_t width) {
  return repeat(" ", width - std::min(width, width_of(text))) + text;
}

std::string wrap(const std::string& prefix, const std::string& text, size_t width) {
  if (winsize terminal{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0)
    width = std::min<size_t>(width, terminal.ws_col);
  const size_t indent = width_of(prefix);
  std::string wrapped = prefix;
  size_t column = indent;
  std::istringstream words(text);
  for (std::string word; words >> word; column += width_of(word)) {
    if (column > indent && column + 1 + width_of(word) > width) {
      wrapped += "\n" + repeat(" ", indent);
      column = indent;
    } else if (column > indent) {
      wrapped += ' ';
      ++column;
    }
    wrapped += word;
  }
  return wrapped;
}

void print_line(const std::string& text) {
  std::puts(text.substr(0, text.find_last_not_of(' ') + 1).c_str());
  std::fflush(stdout);
}

}  // namespace warpup
