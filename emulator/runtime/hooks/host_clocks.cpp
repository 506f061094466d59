// The host's clocks, which the compiler driver redirects here from checked code. They give the real
// time, and the summary then says that it measures the emulator.

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>

#include <atomic>
#include <chrono>
#include <ctime>

#include "emulator/runtime/context.hpp"
#include "emulator/runtime/report/summary.hpp"
#include "warpup_emu/abi.h"

namespace warpup_emu {
namespace {

void note_measured_time() {
  const RuntimeLock lock;
  the<ClocksRead>().on_host = true;
}

// A single reading is a date or a seed. It takes two to time something.
void note_clock_reading(std::atomic<bool>& was_read) {
  if (was_read.exchange(true)) note_measured_time();
}

}  // namespace
}  // namespace warpup_emu

extern "C" {

// clock() counts from the program's start, so a single reading is already a measured time.
clock_t warpup_emu_clock() {
  if (warpup_emu::context.gpu_thread != nullptr) return warpup_emu::read_clock();
  warpup_emu::note_measured_time();
  return std::clock();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define WARPUP_CLOCK(Result, symbol, parameters, call) \
  Result warpup_emu_##symbol parameters {              \
    static std::atomic<bool> was_read{false};          \
    warpup_emu::note_clock_reading(was_read);          \
    return call;                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

WARPUP_CLOCK(time_t, time, (time_t * now), std::time(now))
WARPUP_CLOCK(int, clock_gettime, (clockid_t clock, timespec* now), clock_gettime(clock, now))
WARPUP_CLOCK(int, gettimeofday, (timeval * now, void* zone), gettimeofday(now, zone))
WARPUP_CLOCK(int, timespec_get, (timespec * now, int base), timespec_get(now, base))
WARPUP_CLOCK(clock_t, times, (tms * used), times(used))
WARPUP_CLOCK(int, getrusage, (__rusage_who_t who, rusage* used), getrusage(who, used))
WARPUP_CLOCK(
    double, omp_get_wtime, (),
    std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count())

// std::chrono::steady_clock::now() and system_clock::now(). A time_point is returned as its count
// is.
WARPUP_CLOCK(int64_t, _ZNSt6chrono3_V212steady_clock3nowEv, (),
             std::chrono::steady_clock::now().time_since_epoch().count())
WARPUP_CLOCK(int64_t, _ZNSt6chrono3_V212system_clock3nowEv, (),
             std::chrono::system_clock::now().time_since_epoch().count())

#undef WARPUP_CLOCK

}  // extern "C"
