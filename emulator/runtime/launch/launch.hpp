// The launch that is running. Its blocks run one after another, and a block's threads take turns.
#pragma once

#include <deque>
#include <vector>

#include "emulator/runtime/checks/loop_watch.hpp"
#include "emulator/runtime/checks/ordering.hpp"
#include "emulator/runtime/launch/fiber.hpp"
#include "emulator/runtime/launch/traffic.hpp"
#include "emulator/runtime/libraries/block_extras.hpp"
#include "emulator/runtime/replay/absent_lanes.hpp"
#include "emulator/runtime/replay/restricted_pointers.hpp"
#include "emulator/runtime/replay/shared_names.hpp"
#include "emulator/runtime/replay/unset_reads.hpp"
#include "emulator/runtime/report/findings.hpp"
#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {

constexpr uint32_t kMaxThreadsPerBlock = 1024;
constexpr size_t kDefaultSharedBytes = size_t{48} << 10;
constexpr size_t kOptInSharedBytes = size_t{163} << 10;

enum class WarpOperation { sync, ballot, match, shuffle, active_mask, whole_warp };

struct WarpRequest {
  WarpOperation operation;
  uint32_t mask;
  uint64_t value;
  uint32_t source_lane = 0;
  uint64_t result = 0;
  bool source_is_absent = false;
  const char* name = nullptr;  // of an operation of the whole warp
};

struct GpuThread {
  enum class State { running, at_barrier, in_warp_operation, finished };

  uint32_t index = 0;
  uint3 position{};
  State state = State::running;
  Fiber* fiber = nullptr;
  SiteId waiting_at = 0;
  SiteId returned_at = 0;  // an explicit `return;`
  WarpRequest* request = nullptr;
  uint64_t global_accesses = 0, shared_accesses = 0;
  uintptr_t polled = 0;  // what it last read with an atomic or through volatile
  uint32_t clock_readings = 0;

  uint32_t warp() const { return index / kWarpSize; }
  uint32_t lane() const { return index % kWarpSize; }
};

struct Block {
  Serial serial = 0;
  std::vector<GpuThread> threads;
  uint32_t started = 0, finished = 0, at_barrier = 0;
  uint32_t skipped = 0;  // threads that a sample leaves out; they count as finished
  uint32_t barriers_passed = 0;
  int yes_votes = 0;
  BarrierVote last_vote{};
  std::deque<GpuThread*> ready, yielded;
  std::array<uint32_t, 32> live_lanes{}, waiting_lanes{};
  size_t static_shared_bytes = 0;
  const GpuThread* suspect = nullptr;  // a thread that seems to be in an endless loop
  BlockExtras extras;
};

struct Launch {
  Launch(const Operation& queued, const FinishedWork& known)
      : operation(queued), finished_before(known) {}

  const Operation& operation;
  const FinishedWork& finished_before;
  void (*run)(void*) = nullptr;
  Range closure{};
  Range stacks{}, thread_locals{};

  Block block;
  Ordering ordering;
  Findings findings;
  Traffic traffic;
  Replay replay;
  AbsentLanes absent_lanes;
  UnsetReads unset_reads;
  RestrictedPointers kernel_pointers{Variation::Kind::separate_kernel_pointers};
  RestrictedPointers call_pointers{Variation::Kind::separate_call_pointers};
  SharedNames shared_names;
  LoopWatch loop_watch;
  LaunchCounts counts;
  std::vector<const Region*> written;
  cudaError_t failure = cudaSuccess;

  // Progress is a thread finishing or reaching one of its first barriers, or an access to global
  // memory that the launch had not touched.
  bool made_progress = false;
  bool is_in_atomic = false;
  bool tolerates_unset = false;  // the next access may read memory that nothing has set
  uint64_t idle_steps = 0, step_budget = 0;
  uintptr_t stuck_polling = 0;

  Stamp stamp(const GpuThread& thread, SiteId site, Access access) const {
    return make_stamp(block.serial, ordering.now(), site, thread.index, access);
  }
  // A number that grows with each thread that finishes.
  uint64_t position() const {
    return uint64_t{block.serial} * (kMaxThreadsPerBlock + 1) + block.finished;
  }
  std::string who(const GpuThread& thread) const;
};

inline Launch* running = nullptr;

// Returns the GPU thread that is running. If host code has made the call, that is reported instead.
GpuThread& current_thread(uintptr_t caller);

// A GPU thread calls this to end its launch. No later work runs either.
[[noreturn]] void fail_launch(cudaError_t error, const Fault& fault);

// Reports a launch of a function that lacks __global__. Such a function would simply run on the
// host.
void report_if_not_a_kernel(bool has_returned);

// scheduler.cpp
void run_block(Launch& launch, uint64_t index);
void suspend(GpuThread& thread);
void yield(GpuThread& thread);
// From now on, the checks take the accesses of the running fiber for this thread's.
void act_as(GpuThread& thread);

// barrier.cpp and warp.cpp. The scheduler calls these when a thread finishes, or when none can run.
void release_barrier(Launch& launch);
bool answer_active_masks(Launch& launch);
Fault warp_deadlock_fault(const Launch& launch);
void retry_warp_operations(Launch& launch, uint32_t warp);
void wake_lanes(Block& block, uint32_t warp, uint32_t lanes);
// whole_warp.cpp. `waiter` is in an operation that some lane of its warp will never join.
Fault broken_warp_fault(const Launch& launch, const GpuThread& waiter);
// Orders the block's accesses as __syncthreads does, with no thread waiting. A GPU thread calls
// this.
void order_whole_block(Launch& launch);

// steps.cpp. A step is one basic block of checked code, and slow things count as several. After
// each slice of so many steps, the emulator looks for endless loops.
inline int64_t steps_left_in_slice = 0;
void end_slice(uintptr_t caller);
void end_host_slice(uintptr_t caller);
uint64_t step_budget();
long long steps_taken();
// Counts a launch as thousands of host steps, so that an endless loop of launches is soon found.
void charge_host_for_launch();

// What the rewriter's `extern __shared__` refers to. Its size is the running launch's.
Region& dynamic_shared_region();

}  // namespace warpup_emu
