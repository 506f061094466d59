// Splits C++ source, preprocessed or not, into tokens that remember where they came from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpup_emu {

enum class TokenKind { word, number, literal, punctuation };

struct Token {
  TokenKind kind;
  std::string_view gap;   // the spaces, comments and directives before it
  std::string_view text;  // punctuation is one character, except for `::` and `->`
  std::string_view file;  // as the last line marker spelled it, escapes included
  int line;
  bool in_system_header;
};

struct Tokens {
  std::vector<Token> list;
  std::string_view tail;  // the gap after the last token
};

// Accepts any bytes. The gaps and texts, in order, are exactly `source`.
Tokens tokenize(std::string_view source);

// Undoes the escapes in a line marker's file name.
std::string unescape_file_name(std::string_view name);

}  // namespace warpup_emu
