// Threads that help to run a launch, one for each core but the first.
#pragma once

#include <functional>

namespace warpup_emu {

// How many workers a launch can have, with the thread that runs it.
unsigned worker_count();

// Each of the crew calls `job` with its own number, from 1, as soon as it is awake.
void call_crew(std::function<void(unsigned worker)> job);
// Waits for those that have started the job. No other one starts it after this.
void dismiss_crew();

}  // namespace warpup_emu
