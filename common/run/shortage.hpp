// A machine that runs out of memory or threads is no fault of the code that is being checked, so
// the program then ends with kCannotRun and no verdict.
#pragma once

namespace warpup {

// From now on, a `new` that fails on a machine that is short of memory ends the program. One that
// fails only because its size is absurd still throws.
void end_program_if_memory_runs_out();

// For a crash handler. It returns unless the crash came after an allocation that failed on a
// machine that is short of memory.
void end_program_if_crash_was_for_memory();

// OpenMP exits with code 1 if it cannot start its threads, and that code would mean "wrong".
void start_openmp_threads();

}  // namespace warpup
