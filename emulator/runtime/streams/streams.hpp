// Work is queued, and runs in the order in which it was queued once something waits for it. A GPU
// could choose another order, so vector clocks record which pieces of work *have* to finish before
// which.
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
  bool is_host_function = false;
  // Whether all later work, and the host, wait for this. No record of its accesses is needed then.
  // It is known once the operation runs.
  bool holds_up_everything = false;

  std::string description() const { return is_kernel ? "the kernel " + name : name; }
};

// The work that is certain to have finished, as seen by the host or by one operation.
class FinishedWork {
 public:
  FinishedWork() = default;
  explicit FinishedWork(Clock clock) : clock_(std::move(clock)) {}

  bool covers(Serial serial) const { return serial < clock_.floor() || covers_slowly(serial); }
  Serial first_unfinished() const { return clock_.floor(); }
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
  bool is_ahead_of_default = false;  // it has work that the default stream has yet to wait for
  warpup_emu::Serial last_kernel = 0, last_transfer = 0;
  warpup_emu::Clock clock;
};

namespace warpup_emu {

constexpr int kHighestPriority = -5;

using Stream = CUstream_st;
using Work = std::function<void(const Operation&, const FinishedWork&)>;

Stream& create_stream(bool is_blocking);
void destroy_stream(Stream& stream);
// Null if the handle is not a live stream.
Stream* find_stream(cudaStream_t handle);

// Returns all that an operation would have to wait for if it were added to the stream now.
const Clock& work_to_wait_for(Stream& stream);
void make_wait(Stream& stream, const Clock& clock);
// Returns the operation's first serial.
Serial enqueue(Stream& stream, Operation operation, Work work);

// Runs the queued work. The host has not waited for it, so touching its results is still a fault.
void run_queued_work(Serial last = UINT32_MAX);
// The same, when the program ends.
void run_last_work();
// Whether the operation, or any before it, has yet to run.
bool is_queued(Serial serial);
void wait_for(const Clock& clock);
void wait_for_device();

bool host_has_waited_for(const Clock& clock);
bool host_has_waited_for_everything();
// The work that the host has waited for. Inside a host function, it is the work that its stream has
// waited for.
const FinishedWork& finished_for_host();
bool is_in_host_function();
void run_as_host_function(const FinishedWork& finished, const std::function<void()>& function);

const Operation& operation_of(Serial serial);
// Null unless queued work is running.
const Operation* running_operation();
// Says for each launch so far, in the order in which they were made, whether it is in `clock`.
std::vector<bool> launches_before(const Clock& clock);

}  // namespace warpup_emu
