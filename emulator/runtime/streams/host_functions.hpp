// Queued work runs when the host waits for it through CUDA. But the host may instead wait for a
// host function in its own way, such as by polling a variable or sleeping on a condition variable.
#pragma once

#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {

// Call this after a host function has been added to the stream.
void note_host_function(const Stream& stream, Serial serial);
void note_run_of_host_function(const FinishedWork& before);

// A host function may start a thread to do its work, and that thread comes after all that the
// function did. This says whether the calling thread may be such a one, for the operation with this
// serial.
bool may_be_started_after(Serial serial);

// For a host that has been busy for a while. The host has not waited for the work that this runs.
void run_queued_host_functions();

}  // namespace warpup_emu
