#include "emulator/runtime/report/out_of_memory.hpp"

#include <cerrno>
#include <cstdio>
#include <new>

#include "emulator/runtime/report/report.hpp"
#include "support/limits.hpp"
#include "support/machine.hpp"

namespace warpup_emu {
namespace {

// This prints a fixed text, because building a report would need memory.
[[noreturn]] void exit_for_lack_of_memory() {
  std::fputs(
      "error: this machine ran out of memory, so there is no verdict. Close other programs, raise "
      "the limit (`ulimit -a` shows it), or check a smaller size.\n",
      stderr);
  exit_now(kExitUnsupported);
}

void exit_if_short_of_memory() {
  if (warpup::is_short_of_memory()) exit_for_lack_of_memory();
}

[[gnu::constructor(101)]] void watch_for_lack_of_memory() {
  std::set_new_handler([] {
    exit_if_short_of_memory();
    throw std::bad_alloc();
  });
}

}  // namespace

void exit_if_memory_is_nearly_gone() {
  static const uint64_t least = warpup::total_host_memory() / 50;
  if (warpup::free_host_memory().bytes < least) exit_for_lack_of_memory();
}

void exit_if_crash_was_for_memory() {
  if (errno == ENOMEM) exit_if_short_of_memory();
}

}  // namespace warpup_emu
