#include "tools/loop/display.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "common/view/screen.hpp"
#include "support/text.hpp"
#include "tools/loop/terminal.hpp"

namespace warpup::loop {
namespace {

constexpr const char* kClearScreen = "\x1b[H\x1b[2J";
constexpr const char* kClearLine = "\x1b[K";
// From the second column, as tmux keeps a screen that is cleared from its corner as history.
constexpr const char* kClearBelow = "\x1b[K \x1b[J\r";
constexpr const char* kWrapOff = "\x1b[?7l";
constexpr const char* kWrapOn = "\x1b[?7h";
constexpr size_t kLongestPage = size_t{1} << 20;

void send(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

// What is left of a line that went back to its start one or more times.
std::string last_rewrite(std::string line) {
  replace_all(line, kClearLine, "");
  line.erase(line.find_last_not_of('\r') + 1);
  return line.substr(line.rfind('\r') + 1);
}

}  // namespace

bool has_screen() {
  const char* kind = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && is_in_foreground(STDOUT_FILENO) &&
         (kind == nullptr || std::string(kind) != "dumb");
}

std::string fit_lines(const std::string& lines, size_t columns) {
  std::string fitted;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    size_t used = 0;
    // Each piece is a word with the spaces before it, so that the columns of a table stay.
    for (size_t begin = 0, end = 0; begin < line.size(); begin = end) {
      const size_t word = std::min(line.find_first_not_of(' ', begin), line.size());
      end = std::min(line.find(' ', word), line.size());
      std::string piece = line.substr(begin, end - begin);
      if (used > 0 && used + width_of(piece) > columns) {
        fitted += '\n';
        piece = "    " + line.substr(word, end - word);
        used = 0;
      }
      fitted += piece;
      used += width_of(piece);
    }
    fitted += '\n';
  }
  return fitted;
}

std::string LineSplitter::add(const std::string& output) {
  std::string lines;
  for (const char c : output) {
    if (c != '\n') {
      unfinished_ += c;
      continue;
    }
    lines += activity() + "\n";
    unfinished_.clear();
  }
  return lines;
}

std::string LineSplitter::activity() const {
  const std::string text = last_rewrite(unfinished_);
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// The footer does not wrap, so that its rows can be counted.
void Display::draw(const std::string& above_footer) {
  if (!has_screen()) {
    footer_rows_ = 0;
    return send(above_footer);
  }
  std::string text = footer_rows_ > 1 ? cat("\x1b[", footer_rows_ - 1, "A") : "";
  if (footer_rows_ > 0) text += cat("\r", kClearBelow);
  text += fit_lines(above_footer, terminal_size().columns) + kWrapOff;
  for (size_t row = 0; row < footer_.size(); ++row) text += (row > 0 ? "\n" : "") + footer_[row];
  footer_rows_ = footer_.size();
  send(text + kWrapOn);
}

void Display::start_page() {
  leave();
  page_.clear();
  send(has_screen() ? kClearScreen : "\n");
}

void Display::print(const std::string& lines) {
  if (lines.empty()) return;
  page_ += lines;
  if (page_.size() > kLongestPage) page_.erase(0, page_.find('\n', kLongestPage / 2) + 1);
  draw(lines);
}

void Display::set_footer(const Lines& footer, bool worth_logging) {
  if (footer == footer_) return;
  footer_ = footer;
  std::string logged;
  for (const std::string& line : footer) logged += line + "\n";
  draw(!has_screen() && worth_logging ? logged : "");
}

void Display::redraw() {
  if (!has_screen()) return;
  footer_rows_ = 0;
  send(kClearScreen);
  draw(page_);
}

void Display::leave() {
  footer_.clear();
  draw("");
}

}  // namespace warpup::loop
