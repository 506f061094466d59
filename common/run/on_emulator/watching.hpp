// Runs a row's code while the emulator watches, and tells the starting process what it finds.
#pragma once

#include <functional>
#include <string>

#include "common/core/row.hpp"
#include "common/run/messages.hpp"

namespace warpup::emulation {

// Stops a check at the first size with a fault, as all later ones would repeat it.
struct FaultFound {};

void announce(const Row& row, const Case& inputs);  // that this case is starting
void send_report(const warpup_emu::Report& report);
// Throws away whatever the checked code prints from now on.
void discard_printed_output();

// From now on, buffers are the emulator's and its reports go to `on_report`.
void watch(const std::function<void(const warpup_emu::Report&)>& on_report);
bool has_seen_error();

// Runs and verifies one case. `before_each_run` is for setting a limit on the host's steps.
Outcome run_watched(const Row& row, const Case& inputs, int runs, warpup_emu::Counters& counters,
                    const std::function<void()>& before_each_run);

// large_check.cpp
void check_large(const Row& row, uint64_t n, uint64_t seed);
// Switches to the quick way of running, with as much memory as this machine can spare.
void start_checking_bounds_only();

// How an experiment ended.
struct Finding {
  enum Kind { success, failure, fault, unknown };
  Kind kind = unknown;
  std::string text = {};
};

// Runs an experiment in a copy of this process, so that a fault or a crash in it ends only the
// copy.
Finding try_in_a_copy(const std::function<Finding()>& experiment);

}  // namespace warpup::emulation
