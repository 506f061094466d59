// Runs one block. A fiber runs thread after thread, and another is taken only when one must wait.

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "emulator/runtime/launch/bounds_only.hpp"
#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu {

// Checked code knows these as the constants threadIdx, blockIdx, blockDim and gridDim.
__thread uint3 thread_index __asm__("warpup_emu_thread_index");
__thread uint3 block_index __asm__("warpup_emu_block_index");
__thread uint3 block_size __asm__("warpup_emu_block_size");
__thread uint3 grid_size __asm__("warpup_emu_grid_size");

namespace {

struct Fibers {
  StackPool stacks{kMaxThreadsPerBlock, size_t{1} << 20};
  std::deque<Fiber> all;
  std::vector<size_t> idle;
  size_t starting = 0;
};

uint3 position_in(dim3 shape, uint64_t index) {
  return {static_cast<unsigned>(index % shape.x), static_cast<unsigned>(index / shape.x % shape.y),
          static_cast<unsigned>(index / shape.x / shape.y)};
}

void enter(GpuThread& thread) {
  context.gpu_thread = &thread;
  thread_index = thread.position;
}

// Each thread gets the arguments bit for bit, as on a GPU: no constructor or destructor runs.
void run_kernel_body(const Launch& launch) {
  constexpr size_t kAlignmentBits = 1024;
  void* arguments = __builtin_alloca_with_align(launch.closure.size, kAlignmentBits);
  std::memcpy(arguments, bytes_at(launch.closure.begin), launch.closure.size);
  launch.run(arguments);
}

void finish(Launch& launch, GpuThread& thread) {
  Block& block = launch.block;
  launch.findings.inspect_last_write();
  launch.made_progress = true;
  thread.state = GpuThread::State::finished;
  ++block.finished;
  if (block.suspect == &thread) block.suspect = nullptr;
  block.live_lanes[thread.warp()] &= ~(1U << thread.lane());
  if (block.waiting_lanes[thread.warp()] != 0) retry_warp_operations(launch, thread.warp());
}

// If the first thread finished before any other started, the threads do not cooperate. A sample can
// then leave out all but the last.
void skip_to_last_thread(Block& block) {
  if (block.started != 1 || block.threads.size() < 2) return;
  block.skipped = static_cast<uint32_t>(block.threads.size()) - 2;
  block.started += block.skipped;
  block.finished += block.skipped;
}

[[noreturn]] void run_threads() {
  auto& fibers = the<Fibers>();
  const size_t number = fibers.starting;
  Fiber& self = fibers.all[number];
  for (;;) {
    Block& block = running->block;
    while (block.started < block.threads.size() && block.ready.empty()) {
      GpuThread& thread = block.threads[block.started++];
      thread.fiber = &self;
      enter(thread);
      run_kernel_body(*running);
      finish(*running, thread);
      if (sample == Sample::threads) skip_to_last_thread(block);
    }
    fibers.idle.push_back(number);
    self.suspend();
  }
}

void start_threads(Fibers& fibers) {
  if (fibers.idle.empty()) {
    fibers.idle.push_back(fibers.all.size());
    fibers.all.emplace_back(fibers.stacks.stack(fibers.all.size()), run_threads);
  }
  fibers.starting = fibers.idle.back();
  fibers.idle.pop_back();
  fibers.all[fibers.starting].resume();
}

void resume_first(std::deque<GpuThread*>& queue) {
  GpuThread& thread = *queue.front();
  queue.pop_front();
  enter(thread);
  thread.fiber->resume();
}

void abandon_threads(Fibers& fibers) {
  fibers.idle.clear();
  for (Fiber& fiber : fibers.all) {
    fiber.restart();
    fibers.idle.push_back(fibers.idle.size());
  }
}

void begin_block(Launch& launch, uint64_t index) {
  Block& block = launch.block;
  const auto count = static_cast<uint32_t>(launch.counts.threads_per_block);
  block.serial = launch.operation.first_serial + static_cast<Serial>(index);
  block.started = block.finished = block.skipped = block.at_barrier = block.barriers_passed = 0;
  block.yes_votes = 0;
  block.suspect = nullptr;
  block.static_shared_bytes = 0;
  block.extras = {};
  block.ready.clear();
  block.yielded.clear();
  block.live_lanes = block.waiting_lanes = {};
  const bool is_first = block.threads.empty();
  block.threads.resize(count);
  for (uint32_t i = 0; i < count; ++i) {
    block.threads[i] = {
        i, is_first ? position_in(launch.operation.block, i) : block.threads[i].position};
    block.live_lanes[i / kWarpSize] |= 1U << i % kWarpSize;
  }
  launch.ordering.begin_block(block.serial, count);
  block_index = position_in(launch.operation.grid, index);
  block_size = launch.operation.block;
  grid_size = launch.operation.grid;
}

void count_block(Launch& launch) {
  LaunchCounts& counts = launch.counts;
  const uint64_t worked_before = counts.threads_that_worked;
  for (const GpuThread& thread : launch.block.threads) {
    counts.threads_that_worked += thread.global_accesses > 0 ? 1 : 0;
    counts.most_shared_accesses_by_a_thread =
        std::max(counts.most_shared_accesses_by_a_thread, thread.shared_accesses);
  }
  counts.blocks_that_worked += counts.threads_that_worked > worked_before ? 1 : 0;
  launch.traffic.flush(counts);
}

}  // namespace

void run_block(Launch& launch, uint64_t index) {
  auto& fibers = the<Fibers>();
  Block& block = launch.block;
  launch.stacks = fibers.stacks.all();
  begin_block(launch, index);
  while (block.finished < block.threads.size() && launch.failure == cudaSuccess) {
    if (!block.ready.empty()) {
      resume_first(block.ready);
    } else if (block.started < block.threads.size()) {
      start_threads(fibers);
    } else if (block.at_barrier + block.finished == block.threads.size()) {
      release_barrier(launch);
    } else if (answer_active_masks(launch)) {
      continue;
    } else if (!block.yielded.empty()) {
      resume_first(block.yielded);
    } else {
      launch.findings.add_cause(warp_deadlock_fault(launch));
      launch.failure = cudaErrorLaunchFailure;
    }
    context.gpu_thread = nullptr;
  }
  if (launch.failure != cudaSuccess) abandon_threads(fibers);
  if (!is_bounds_only) count_block(launch);
}

void suspend(GpuThread& thread) {
  constexpr int kStepsForASwitch = 20;
  steps_left_in_slice -= kStepsForASwitch;
  running->findings.inspect_last_write();
  thread.fiber->suspend();
}

void act_as(GpuThread& thread) { enter(thread); }

void yield(GpuThread& thread) {
  running->block.yielded.push_back(&thread);
  suspend(thread);
}

void fail_launch(cudaError_t error, const Fault& fault) {
  running->findings.add_fatal(fault);
  running->failure = error;
  suspend(*context.gpu_thread);
  std::abort();  // never resumed
}

bool is_on_device() { return context.gpu_thread != nullptr; }

GpuThread& current_thread(uintptr_t caller) {
  if (context.gpu_thread == nullptr) {
    report_and_exit(
        {"bad-launch", site_at(caller).id, "the host calls a function that exists only on the GPU",
         "call it from a kernel, and start the kernel with kernel<<<blocks, threads>>>(...)"});
  }
  return *context.gpu_thread;
}

std::string Launch::who(const GpuThread& thread) const {
  return describe_actor(stamp(thread, 0, Access::read));
}

}  // namespace warpup_emu
