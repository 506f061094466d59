// How a checker tells the program that started it what it found. Each row is checked in a process
// of its own, so that a crash ends only that, and what was sent before a crash is not lost.
// Messages share the pipe with whatever the checked code prints, set apart by control characters.
#pragma once

#include <string>
#include <vector>

namespace warpup {

// A topic, and then its fields:
//   case      size, type                    the run that is starting
//   report    is_error, kind, file, line, message, text
//   goal      is_met, found                 one for each of the row's goals, in order
//   picture   value, value ...
//   step      text
//   outcome   kind, text, largest n         the last message
using Message = std::vector<std::string>;

std::string encode(const Message& message);

struct Decoded {
  std::vector<Message> messages;
  std::string other_output;
};
Decoded decode(const std::string& output);

}  // namespace warpup
