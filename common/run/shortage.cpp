#include "common/run/shortage.hpp"

#include <omp.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "common/core/program.hpp"
#include "support/limits.hpp"

namespace warpup {
namespace {

[[noreturn]] void end_with(const char* message) {
  std::fputs(message, stderr);
  _exit(kCannotRun);
}

constexpr const char* kOutOfMemory =
    "error: this machine ran out of memory, so there is no verdict. Close other programs or raise "
    "the limit (`ulimit -a` shows it), and run the lesson again.\n";

}  // namespace

void end_program_if_memory_runs_out() {
  std::set_new_handler([] {
    if (is_short_of_memory()) end_with(kOutOfMemory);
    throw std::bad_alloc();
  });
}

void end_program_if_crash_was_for_memory() {
  if (errno == ENOMEM && is_short_of_memory()) end_with(kOutOfMemory);
}

void start_openmp_threads() {
  static bool is_starting = false;
  std::atexit([] {
    if (is_starting)
      end_with(
          "error: this machine cannot start that many threads, so there is no verdict. Set "
          "OMP_NUM_THREADS to a smaller number, or raise the limit (`ulimit -a` shows it).\n");
  });
  is_starting = true;
#pragma omp parallel
  omp_get_thread_num();
  is_starting = false;
}

}  // namespace warpup
