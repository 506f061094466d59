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

// Use this for a fault that would crash the host, and for what the emulator cannot do.
[[noreturn]] void report_and_exit(const Fault& fault);
[[noreturn]] void exit_now(int code);

// The system has refused to reserve `what`, which is a range of addresses.
[[noreturn]] void exit_for_lack_of_addresses(const std::string& what);

// A crash must be reported even if it is the stack that has run out.
void give_thread_a_signal_stack();

Fault unsupported_fault(SiteId site, const std::string& feature);

struct ReportState {
  int errors = 0;
  int warnings = 0;
  bool has_sink = false;
  bool muted = false;  // set in replays and trial runs, which must report nothing
};

}  // namespace warpup_emu
