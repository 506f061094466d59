#include "emulator/runtime/streams/host_functions.hpp"

#include <unistd.h>

#include <chrono>
#include <thread>
#include <utility>

#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {
namespace {

struct HostFunctions {
  Serial last = 0;
  Clock all;  // they, and the work that they wait for
  bool is_watched = false;
  Clock have_run;  // the work before those that have run
};

// A host that computes would have run them within the interval. So this one is asleep, and is taken
// to be waiting for them.
[[noreturn]] void watch_for_sleeping_host() {
  give_thread_a_signal_stack();
  for (Serial waiting = 0;;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    const RuntimeLock lock;
    const auto& functions = the<HostFunctions>();
    if (std::exchange(waiting, functions.last) == functions.last && is_queued(functions.last))
      wait_for(functions.all);
  }
}

}  // namespace

void note_host_function(const Stream& stream, Serial serial) {
  auto& functions = the<HostFunctions>();
  if (!is_queued(functions.last)) functions.all = {};
  functions.last = serial;
  functions.all.join(stream.clock);
  // Lessons fork copies of themselves, which is safe only with one thread.
  if (!the<ReportState>().has_sink && !std::exchange(functions.is_watched, true))
    std::thread(watch_for_sleeping_host).detach();
}

void note_run_of_host_function(const FinishedWork& before) {
  the<HostFunctions>().have_run.join(before.clock());
}

// A thread's start is not seen, so its first question stands in for that.
bool may_be_started_after(Serial serial) {
  static thread_local const FinishedWork* const before_start =
      gettid() == getpid() ? nullptr : new FinishedWork(the<HostFunctions>().have_run);
  return before_start != nullptr && before_start->covers(serial);
}

void run_queued_host_functions() { run_queued_work(the<HostFunctions>().last); }

}  // namespace warpup_emu
