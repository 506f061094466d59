#include "common/run/messages.hpp"

namespace warpup {
namespace {

constexpr char kStartOfMessage = '\x1c', kEndOfField = '\x1f', kEndOfMessage = '\x1d';

}  // namespace

std::string encode(const Message& message) {
  std::string encoded(1, kStartOfMessage);
  for (const std::string& field : message) {
    for (const char c : field) encoded += c >= kStartOfMessage && c <= kEndOfField ? '?' : c;
    encoded += kEndOfField;
  }
  return encoded + kEndOfMessage;
}

Decoded decode(const std::string& output) {
  Decoded decoded;
  Message open;  // empty between messages
  for (const char c : output) {
    if (c == kStartOfMessage) {
      open = {""};
    } else if (open.empty()) {
      decoded.other_output += c;
    } else if (c == kEndOfField) {
      open.emplace_back();
    } else if (c == kEndOfMessage) {
      open.pop_back();
      if (!open.empty()) decoded.messages.push_back(open);
      open.clear();
    } else {
      open.back() += c;
    }
  }
  return decoded;
}

}  // namespace warpup
