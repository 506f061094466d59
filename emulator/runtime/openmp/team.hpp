// Enough of an OpenMP runtime to find a race on one core. The threads of a team take turns from
// barrier to barrier, and what they touch in between is compared.
#pragma once

#include <functional>
#include <optional>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {

// `threads` is 0 unless the program asks for a number.
void run_team(unsigned threads, const std::function<void()>& body);
unsigned team_rank();
unsigned team_size();
void team_barrier();

// A thread is never interrupted, so a lock only has to mark the accesses that it protects.
void enter_critical();
void leave_critical();

// The iterations 0 to count - 1 of a loop with a dynamic schedule. Chunks are dealt in turn, so
// that every thread gets some.
struct Chunk {
  uint64_t begin, end;
};
struct SharedLoop {
  uint64_t first = 0, stride = 0;  // the loop's own variable is first + iteration * stride
  uint64_t count = 0, chunk_size = 1;
  uint64_t chunks_taken = 0;
};
SharedLoop& shared_loop();
std::optional<Chunk> next_chunk();

// Forgets the accesses to memory that was freed, because another thread may allocate it next.
void forget_team_accesses(Range range);

}  // namespace warpup_emu
