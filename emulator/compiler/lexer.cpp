#include "lexer.hpp"

#include <algorithm>
#include <charconv>

namespace warpup_emu {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool is_raw_prefix(std::string_view word) {
  return word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  Tokens run() {
    size_t gap_start = 0;
    if (looking_at("\xEF\xBB\xBF")) at_ = 3;
    for (skip_gap(); at_ < source_.size(); skip_gap()) {
      const size_t start = at_;
      const long line = line_;
      const TokenKind kind = skip_token();
      tokens_.list.push_back({kind, source_.substr(gap_start, start - gap_start),
                              source_.substr(start, at_ - start), file_, static_cast<int>(line),
                              system_});
      gap_start = at_;
      at_line_start_ = false;
    }
    tokens_.tail = source_.substr(gap_start);
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }
  bool looking_at(std::string_view text) const { return source_.substr(at_, text.size()) == text; }

  void advance_to(size_t end) {
    end = std::min(end, source_.size());
    line_ += std::count(source_.begin() + at_, source_.begin() + end, '\n');
    at_ = end;
  }

  void advance_past(std::string_view closer, size_t from) {
    const size_t found = source_.find(closer, from);
    advance_to(found == std::string_view::npos ? found : found + closer.size());
  }

  // The newline that ends this line. A backslash before a newline continues the line.
  size_t end_of_line() const {
    size_t end = source_.find('\n', at_);
    while (end != std::string_view::npos &&
           source_[end - (source_[end - 1] == '\r' ? 2 : 1)] == '\\') {
      end = source_.find('\n', end + 1);
    }
    return std::min(end, source_.size());
  }

  void skip_gap() {
    while (at_ < source_.size()) {
      const char c = peek();
      if (c == '\n') {
        ++line_;
        ++at_;
        at_line_start_ = true;
      } else if (c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v') {
        ++at_;
      } else if (c == '/' && peek(1) == '/') {
        advance_to(end_of_line());
      } else if (c == '/' && peek(1) == '*') {
        advance_past("*/", at_ + 2);
      } else if (c == '#' && at_line_start_) {
        const std::string_view directive = source_.substr(at_, end_of_line() - at_);
        advance_to(at_ + directive.size());
        read_line_marker(directive);
      } else {
        return;
      }
    }
  }

  // A marker reads `# 12 "file" flags`; flag 3 marks a system header.
  void read_line_marker(std::string_view directive) {
    const size_t open = directive.find('"');
    const size_t close = directive.rfind('"');
    int number = 0;
    if (open == close || open < 3) return;
    if (std::from_chars(&directive[2], &directive[open], number).ec != std::errc{}) return;
    const std::string_view name = directive.substr(open + 1, close - open - 1);
    const std::string_view flags = directive.substr(close);
    file_ = name;
    line_ = number - 1L;
    system_ = flags.find('3') != std::string_view::npos;
  }

  TokenKind skip_token() {
    const size_t start = at_;
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      while (is_word_character(peek()) || peek() == '.' ||
             (peek() == '\'' && is_word_character(peek(1))))
        ++at_;
      return TokenKind::number;
    }
    if (is_word_character(peek())) {
      while (is_word_character(peek())) ++at_;
      if (peek() != '"' || !is_raw_prefix(source_.substr(start, at_ - start)))
        return TokenKind::word;
      const size_t open = std::min(source_.find('(', at_), source_.size());
      advance_past(")" + std::string(source_.substr(at_ + 1, open - at_ - 1)) + "\"", open);
      return TokenKind::literal;
    }
    if (peek() == '"' || peek() == '\'') {
      skip_quoted();
      return TokenKind::literal;
    }
    at_ += looking_at("::") || looking_at("->") ? 2 : 1;
    return TokenKind::punctuation;
  }

  void skip_quoted() {
    const char quote = source_[at_++];
    while (at_ < source_.size() && peek() != quote && peek() != '\n') {
      advance_to(at_ + (looking_at("\\\r\n") ? 3 : peek() == '\\' ? 2 : 1));
    }
    if (peek() == quote) ++at_;
  }

  std::string_view source_;
  size_t at_ = 0;
  long line_ = 1;
  std::string_view file_;
  bool system_ = false;
  bool at_line_start_ = true;
  Tokens tokens_;
};

}  // namespace

Tokens tokenize(std::string_view source) { return Lexer(source).run(); }

std::string unescape_file_name(std::string_view name) {
  std::string plain;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '\\' || i + 1 == name.size()) {
      plain += name[i];
    } else if (is_digit(name[i + 1]) && i + 3 < name.size()) {
      plain +=
          static_cast<char>((name[i + 1] - '0') * 64 + (name[i + 2] - '0') * 8 + name[i + 3] - '0');
      i += 3;
    } else {
      plain += name[++i];
    }
  }
  return plain;
}

}  // namespace warpup_emu
