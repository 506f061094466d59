// Barriers at which arriving and waiting are two steps: cuda::barrier, those of cuda::pipeline, and
// PTX's named barriers.
//
// The first wait that ends for a phase orders the whole block, as __syncthreads does. That is more
// than a GPU promises, so it can hide a race but never invent one. To hide few, a wait ends only
// when no other thread can run any further.

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/libraries/async_copies.hpp"

namespace warpup_emu {
namespace {

constexpr int64_t kMostArrivals = (1 << 20) - 1;

// Returns whether the barrier is a local variable, which only its own thread can use.
bool check_place_of_barrier(uintptr_t address, uintptr_t caller) {
  const Region* region = region_at(address);
  if (context.gpu_thread == nullptr || (region != nullptr && region->space != Space::shared))
    report_and_exit(unsupported_fault(site_at(caller).id, "barriers outside shared memory"));
  return region == nullptr;
}

ArrivalBarrier& use_barrier(const BarrierWord* word, uintptr_t caller) {
  if (context.gpu_thread != nullptr) {
    auto& barriers = running->block.extras.barriers;
    if (const auto found = barriers.find(address_of(word)); found != barriers.end()) {
      announce_uncounted({address_of(word), sizeof *word}, Access::read, caller);
      return found->second;
    }
  }
  check_place_of_barrier(address_of(word), caller);
  fail_launch(cudaErrorLaunchFailure,
              {"uninitialized", site_at(caller).id,
               cat(current_actor(), " uses a barrier that nothing has set up"),
               "let one thread call init(&barrier, number of threads), and then call "
               "__syncthreads() before any thread uses the barrier"});
}

uint64_t count_arrivals(ArrivalBarrier& barrier, int64_t count, uintptr_t caller) {
  if (count < 1 || count > barrier.pending) {
    fail_launch(cudaErrorLaunchFailure,
                {"divergent-barrier", site_at(caller).id,
                 cat(current_actor(), " counts as ", count, " arrivals at a barrier that expects ",
                     barrier.pending, " more"),
                 "the arrivals of one phase must add up to the number that the barrier was set up "
                 "with"});
  }
  running->block.extras.fruitless_turns = 0;
  barrier.pending -= count;
  if (barrier.pending > 0) return barrier.phase;
  barrier.pending = barrier.expected;
  return barrier.phase++;
}

// This thread has had its turn in vain. It is a deadlock if every thread that can still run has.
void check_for_deadlock(const ArrivalBarrier& barrier, const GpuThread& thread) {
  Block& block = running->block;
  const size_t waiting = block.extras.threads_at_barriers;
  if (++block.extras.fruitless_turns <= waiting || block.yielded.size() + 1 != waiting) return;
  fail_launch(cudaErrorLaunchFailure,
              {"divergent-barrier", thread.waiting_at,
               cat(running->who(thread), " waits forever at a barrier that has had ",
                   barrier.expected - barrier.pending, " of the ", barrier.expected,
                   " arrivals that it expects"),
               "every thread that the barrier counts must arrive in each round. In a pipeline, "
               "each stage needs producer_commit before consumer_wait, and consumer_release "
               "before it is acquired again"});
}

bool wait_at_barrier(ArrivalBarrier& barrier, uintptr_t key, uint64_t phase, bool blocks,
                     uintptr_t caller) {
  // Before the first phase, the one with odd parity counts as ended. Its number is -1.
  const uint64_t phases_needed = phase + 1;
  if (barrier.phases_waited_for >= phases_needed) return true;
  GpuThread& thread = *context.gpu_thread;
  BlockExtras& extras = running->block.extras;
  thread.waiting_at = site_at(caller).id;
  extras.threads_at_barriers += blocks ? 1 : 0;
  for (yield(thread); blocks && barrier.phase < phases_needed; yield(thread))
    check_for_deadlock(barrier, thread);
  extras.threads_at_barriers -= blocks ? 1 : 0;
  if (barrier.phase < phases_needed) return false;
  extras.fruitless_turns = 0;
  if (barrier.phases_waited_for < phases_needed) {
    barrier.phases_waited_for = phases_needed;
    if (!barrier.is_private) order_whole_block(*running);
    land_copies_of_barrier(key, phases_needed, caller);
  }
  return true;
}

}  // namespace

void init_barrier(BarrierWord* barrier, ptrdiff_t expected) {
  const uintptr_t caller = WARPUP_CALLER;
  const bool is_private = check_place_of_barrier(address_of(barrier), caller);
  if (expected < 1 || expected > kMostArrivals) {
    fail_launch(cudaErrorLaunchFailure,
                {"divergent-barrier", site_at(caller).id,
                 cat(current_actor(), " sets up a barrier for ", expected, " arrivals"),
                 "give it the number of threads that will arrive; a pipeline needs at least one "
                 "producer and one consumer"});
  }
  on_access(barrier, sizeof *barrier, Access::write, caller);
  *barrier = static_cast<BarrierWord>(expected);
  running->block.extras.barriers[address_of(barrier)] = {expected, expected, 0, 0, is_private};
}

uint64_t arrive_at_barrier(const BarrierWord* barrier, ptrdiff_t count, bool leaves) {
  ArrivalBarrier& state = use_barrier(barrier, WARPUP_CALLER);
  state.expected -= leaves ? 1 : 0;
  return count_arrivals(state, count, WARPUP_CALLER);
}

void tie_copies_to_barrier(const BarrierWord* barrier) {
  const uint64_t phase = use_barrier(barrier, WARPUP_CALLER).phase;
  tie_copies(*context.gpu_thread, address_of(barrier), phase);
}

uint64_t phase_with_parity(const BarrierWord* barrier, bool is_odd) {
  const uint64_t phase = use_barrier(barrier, WARPUP_CALLER).phase;
  return (phase % 2 == 1) == is_odd ? phase : phase - 1;
}

bool wait_for_phase(const BarrierWord* barrier, uint64_t phase, bool blocks) {
  return wait_at_barrier(use_barrier(barrier, WARPUP_CALLER), address_of(barrier), phase, blocks,
                         WARPUP_CALLER);
}

void use_named_barrier(unsigned number, unsigned threads, bool waits) {
  const uintptr_t key = uintptr_t{number} + 1;
  ArrivalBarrier& barrier = running->block.extras.barriers[key];
  if (barrier.pending == barrier.expected) barrier.pending = barrier.expected = threads;
  const uint64_t phase = count_arrivals(barrier, 1, WARPUP_CALLER);
  if (waits) wait_at_barrier(barrier, key, phase, true, WARPUP_CALLER);
}

}  // namespace warpup_emu
