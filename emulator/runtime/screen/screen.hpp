// Nearly every launch has no race, and reads nothing that is unset. The screen is a quick way to
// prove that: it remembers too little to describe such a fault, but enough never to miss one. If it
// cannot prove it, the launch is undone, and runs again with the full checks, which make the
// report.
//
// Blocks that pass the screen do not use each other's results, so they can run on all cores at once
// and still give the results that they would give one after another.
#pragma once

#include <atomic>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/screen/turns.hpp"

namespace warpup_emu {

// Why a try at a launch was given up.
enum class Setback {
  none,
  needs_more_marks,  // it can be screened again, now that more is known about its buffers
  needs_order,       // it can be screened again, one block after another
  needs_full_checks,
};

// One try at a launch. All of its workers share this.
struct Screen {
  Screen(const Launch& launch, bool is_in_order);

  // Stops any second worker from starting. Returns false if it is too late for that.
  bool keep_order() {
    if (!has_crew) keeps_order = true;
    return !has_crew;
  }
  void give_up(Setback why) {
    Setback none = Setback::none;
    setback.compare_exchange_strong(none, why);
  }

  // All workers write these often, so they share no cache line with what all read often.
  Turns turns;
  std::atomic<uint64_t> next_block = 0;
  std::array<char, 56> rest_of_cache_line{};

  const void* kernel;
  uint32_t number;
  uint64_t first_tick;
  int shared_shift;  // the width of a cell of shared memory, as for Marks::shift

  bool keeps_order;           // no second worker may start
  bool has_crew = false;      // other workers have been called
  bool is_repeatable = true;  // with the same data, it would give the same results
  std::atomic<Setback> setback = Setback::none;

  // The workers change these under the lock.
  std::vector<Region*> buffers;
  Snapshot snapshot;
  Footprint footprint;
  uint64_t steps = 0;
  Findings warnings;
};

// Whether ticks are left for another launch. A program would have to run for days to use them up.
bool can_screen();
// A worker calls this after its last block, to hand in what it has saved and counted.
void hand_in(Launch& launch);
// Call this when a try has succeeded, with the first worker's part of the launch.
void note_results(const Screen& screen, Launch& launch);

// Checks an access by a GPU thread. The second form is for when its buffer has a window.
void screen_access(GpuThread& thread, uintptr_t address, size_t bytes, Access access,
                   uintptr_t caller);
void screen_access(GpuThread& thread, Region& region, uintptr_t address, size_t bytes,
                   Access access, uintptr_t caller);

// Opens the window on a shared array, for the block that is running.
void open_shared(Region& region, Launch& launch, uintptr_t caller);

// A try that checks only bounds does not see each write. It calls this before its first to a
// buffer.
void save_whole_buffer(Region& region, Launch& launch);
// See turns.hpp.
void wait_for_turn(Launch& launch);

// A GPU thread calls this to give the try up.
[[noreturn]] void give_up_screen(Setback setback);
// These give it up too, and the next try has marks for the buffer, or narrower cells.
[[noreturn]] void ask_for_marks(Region& region);
[[noreturn]] void ask_for_narrower_cells(Region& region, int shift);

}  // namespace warpup_emu
