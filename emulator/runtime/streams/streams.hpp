// Work is queued, and runs in the order it was queued once something waits for it. Whether two
// pieces of work *have* to run in that order is a separate matter, kept in vector clocks.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "emulator/runtime/streams/vector_clock.hpp"
#include "warpup_emu/types.h"

namespace warpup_emu {

// A launch, a copy, a fill or a host function.
struct Operation {
  std::string name;
  SiteId site = 0;
  bool is_kernel = false;
  dim3 grid = {}, block = {};
  Serial first_serial = 0;
  uint32_t stream = 0;
  bool is_transfer = false;     // a copy between the host and the GPU
  bool is_late_upload = false;  // a cudaMemcpy that returns before its data has reached the GPU
};

// What someone (the host, or an operation) can count on being finished.
class Knowledge {
 public:
  Knowledge() = default;
  explicit Knowledge(Clock clock) : clock_(std::move(clock)) {}

  bool covers(Serial serial) const { return serial < clock_.floor() || covers_slowly(serial); }
  Serial first_unknown() const { return clock_.floor(); }
  const Clock& clock() const { return clock_; }

 private:
  bool covers_slowly(Serial serial) const;

  Clock clock_;
};

}  // namespace warpup_emu

struct CUstream_st {
  uint32_t id = 0;
  bool is_blocking = true;  // it waits for the default stream, which waits for it
  int priority = 0;
  bool was_polled = false;
  bool is_ahead = false;  // of the default stream, which has yet to take in its clock
  warpup_emu::Serial last_kernel = 0, last_transfer = 0;
  warpup_emu::Clock clock;
};

namespace warpup_emu {

using Stream = CUstream_st;
using Work = std::function<void(const Operation&, const Knowledge&)>;

Stream& create_stream(bool is_blocking);
void destroy_stream(Stream& stream);
// Null if the handle is not a live stream.
Stream* find_stream(cudaStream_t handle);

// What an operation added to the stream now would come after.
const Clock& frontier(Stream& stream);
void make_wait(Stream& stream, const Clock& clock);
// Returns the operation's first serial.
Serial enqueue(Stream& stream, Operation operation, Work work);

// Runs what is queued, without the host's learning that it is finished.
void run_queued_work();
void wait_for(const Clock& clock);
void wait_for_device();

bool host_has_waited_for(const Clock& clock);
bool host_has_waited_for_everything();
// Inside a host function, what its stream knows; otherwise what the host has waited for.
const Knowledge& host_knowledge();
bool is_in_host_function();
void run_as_host_function(const Knowledge& knowledge, const std::function<void()>& function);

const Operation& operation_of(Serial serial);
// For each launch so far, in the order that they were made, whether `clock` comes after it.
std::vector<bool> launches_before(const Clock& clock);

}  // namespace warpup_emu
