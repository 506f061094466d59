// A mark is what the screen remembers of the reads, or of the last write, of one cell of memory. It
// fits in one word, because it says only who made the access and when, and not at which line.
//
// From its lowest bit up, a mark has the thread's index and then the same bits inverted, so that an
// OR of two marks shows in which bits their threads differ. Three flags follow, then the number of
// the worker that ran the block, and then a tick. A worker's ticks only grow: each block has ticks
// of its own, with one more for each barrier. So one comparison shows that a mark is an old one.
#pragma once

#include <atomic>
#include <vector>

#include "emulator/runtime/context.hpp"
#include "emulator/runtime/memory/lazy_pages.hpp"

namespace warpup_emu {

using Mark = uint64_t;

constexpr Mark kThreadBits = (1 << 20) - 1;
constexpr Mark kIsRead = 1 << 20, kIsAtomic = 1 << 21, kBySeveralBlocks = 1 << 22;
constexpr int kWorkerShift = 23, kTickShift = 27;
constexpr unsigned kMostWorkers = 1 << (kTickShift - kWorkerShift);
constexpr Mark kWorkerBits = Mark{kMostWorkers - 1} << kWorkerShift;

constexpr Mark thread_bits(uint32_t thread) { return thread | (~thread & 1023) << 10; }

// For shared memory: whether the mark is from before the last barrier, or is this thread's own.
inline bool is_plainly_ordered(Mark mark) {
  return mark < context.barrier_mark || ((mark ^ context.own_mark) & kThreadBits) == 0;
}

// For shared memory. This gives up if an atomic or a __syncwarp has come since the last barrier.
inline bool add_plain_reader(Mark& readers) {
  const Mark own = context.own_mark, recent = readers < context.barrier_mark ? own : readers;
  if ((recent ^ own) >= kIsAtomic) return false;
  readers = recent | own;
  return true;
}

constexpr size_t kMarkedPageBytes = 4096;

// The marks of one buffer.
struct Marks {
  int shift = -1;        // a cell is 2 to this power bytes wide, once the buffer has any
  int wanted_shift = 0;  // for the next try
  LazyPages reads, writes;
  LazyPages saved_pages, used_pages;  // see snapshot.hpp and footprint.hpp

  // These are about the last try at a launch that used the buffer.
  uint32_t screen = 0;
  bool is_marked = false;  // if not, it has only been read, and nothing was remembered of that
  bool needs_footprint = false;
  std::atomic<bool> was_read = false, was_written = false;

  std::vector<const void*> updated_by;  // the kernels that read it first, and then write it
};

}  // namespace warpup_emu
