// What a block keeps for asynchronous copies, arrival barriers and PTX's addresses of shared
// memory. In a kernel that uses none of them, all of it stays empty.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "emulator/runtime/report/access_faults.hpp"

namespace warpup_emu {

// A copy to shared memory that a thread has started, and that nothing has waited for yet.
struct CopyInFlight {
  Region* array;
  Range to;
  SiteId site;
  uint64_t group;  // how many groups its thread had committed before it
  std::array<std::byte, 16> data;
  uintptr_t barrier = 0;  // a wait for this barrier's `phase` is a wait for the copy too
  uint64_t phase = 0;
};

struct ThreadCopies {
  std::vector<CopyInFlight> in_flight;
  uint64_t groups = 0;
};

// A barrier at which arriving and waiting are two steps. A phase ends when `expected` have arrived.
struct ArrivalBarrier {
  int64_t expected = 0, pending = 0;
  uint64_t phase = 0;
  uint64_t phases_waited_for = 0;
  bool is_private = false;  // it is a local variable of one thread
};

struct BlockExtras {
  std::vector<ThreadCopies> copies;              // for each thread, from the first copy on
  std::map<uintptr_t, ArrivalBarrier> barriers;  // by address, or by number for PTX's named ones
  size_t threads_at_barriers = 0, fruitless_turns = 0;
  std::vector<Region*> shared_arrays;    // in the order of their 32-bit addresses
  bool leaves_access_uncounted = false;  // see announce_uncounted()
};

// async_copies.cpp. Reports a read of bytes that a copy is still on its way to, and returns whether
// this read is one.
bool reads_copy_in_flight(const RegionAccess& read);

}  // namespace warpup_emu
