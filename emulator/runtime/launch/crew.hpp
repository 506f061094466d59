// Threads that help to run a launch, one for each core but the first.
#pragma once

#include <cstddef>
#include <functional>

namespace warpup_emu {

// How many workers a launch can have, with the thread that runs it.
unsigned worker_count();

// Each of the crew calls `job` with its own number, from 1, as soon as it is awake.
void call_crew(std::function<void(unsigned worker)> job);
// Waits for those that have started the job. No other one starts it after this.
void dismiss_crew();

// Calls `work` for each piece of a range of bytes, on all cores if the range is large. Most of the
// time of a large fill or copy goes on the system's first touch of each page.
void in_pieces(size_t bytes, const std::function<void(size_t offset, size_t bytes)>& work);

}  // namespace warpup_emu
