// Says what went wrong, in a compiler's style, once for each line and kind.
#pragma once

#include <string>
#include <vector>

#include "emulator/runtime/report/sites.hpp"

namespace warpup_emu {

constexpr int kExitFault = 1;
constexpr int kExitBadUsage = 2;
constexpr int kExitUnsupported = 4;

struct Note {
  SiteId site;
  std::string text;
};

struct Fault {
  std::string kind;
  SiteId site;
  std::string message;
  std::string help;
  std::vector<Note> notes = {};
  bool is_error = true;
};

void report(const Fault& fault);
void report_at(const Location& location, const Fault& fault);

// For faults that the host would not survive, and for what the emulator cannot do.
[[noreturn]] void report_and_exit(const Fault& fault);
[[noreturn]] void exit_now(int code);

Fault unsupported_fault(SiteId site, const std::string& feature);

struct Reported {
  int errors = 0;
  int warnings = 0;
  bool unsupported = false;
  bool has_sink = false;
  bool muted = false;  // while running something only to see what it does
};

}  // namespace warpup_emu
