#include "emulator/runtime/report/out_of_memory.hpp"

#include <cerrno>
#include <cstdio>
#include <new>

#include "emulator/runtime/report/report.hpp"
#include "support/limits.hpp"

namespace warpup_emu {
namespace {

// This prints a fixed text, because building a report would need memory.
void exit_if_short_of_memory() {
  if (!warpup::is_short_of_memory()) return;
  std::fputs(
      "error: this machine ran out of memory, so there is no verdict. Close other programs, raise "
      "the limit (`ulimit -a` shows it), or check a smaller size.\n",
      stderr);
  exit_now(kExitUnsupported);
}

[[gnu::constructor(101)]] void watch_for_lack_of_memory() {
  std::set_new_handler([] {
    exit_if_short_of_memory();
    throw std::bad_alloc();
  });
}

}  // namespace

void exit_if_crash_was_for_memory() {
  if (errno == ENOMEM) exit_if_short_of_memory();
}

}  // namespace warpup_emu
