#include "emulator/runtime/libraries/explain.hpp"

#include <algorithm>

#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {
namespace {

bool is_in_cub(SiteId site) { return passes_through(site, "/warpup_emu/cub/"); }

// The program's own kernel has called one of CUB's classes for a block or a warp.
void explain_collective(Fault& fault) {
  const bool is_in_storage =
      fault.kind == "race" && fault.message.find(" shared ") != fault.message.npos;
  if (is_in_storage && (is_in_cub(fault.site) || is_in_cub(fault.notes.front().site))) {
    fault.help =
        "other threads may still be using CUB's TempStorage when a call returns; put "
        "__syncthreads() before it is used again, and also between the rounds of a loop";
  } else if ((fault.kind == "divergent-barrier" || fault.kind == "bad-warp-op") &&
             is_in_cub(fault.site)) {
    fault.help = kAllThreadsHelp;
  }
}

// The launch is one that an algorithm has made, so its blocks and threads mean little to the
// reader.
void explain_algorithm(Fault& fault, const Operation& call) {
  const auto is_the_launch = [&](const Note& note) { return note.site == call.site; };
  fault.notes.erase(std::remove_if(fault.notes.begin(), fault.notes.end(), is_the_launch),
                    fault.notes.end());
  fault.message = cat("in ", call.name, ", ", fault.message);
  const bool is_in_own_function = locate(fault.site).line > 0;
  if (is_in_own_function) {
    fault.notes.push_back({call.site, call.name + " was called here"});
  } else {
    fault.site = call.site;
  }
  if (fault.kind == "race") {
    fault.help =
        "an algorithm works on all elements at once and in any order, so no two of them may write "
        "the same place, and none may read what another writes; use a second vector, or an atomic";
  } else if (fault.kind == "host-pointer-on-device") {
    fault.help =
        "this function runs on the GPU; capture by value, with [=], and give it pointers from "
        "thrust::raw_pointer_cast(vector.data()) of a device_vector";
  } else if (fault.kind == "out-of-bounds") {
    fault.help = is_in_own_function
                     ? "check the index against the length of the buffer"
                     : "an algorithm never makes a range longer, so give an output room for all "
                       "that it may get; an index in a map must be within the range that it is for";
  }
}

}  // namespace

void explain_library_fault(Fault& fault) {
  const Operation* operation = running_operation();
  if (operation != nullptr && (warpup::starts_with(operation->name, "thrust::") ||
                               warpup::starts_with(operation->name, "cub::"))) {
    explain_algorithm(fault, *operation);
  } else {
    explain_collective(fault);
  }
}

}  // namespace warpup_emu
