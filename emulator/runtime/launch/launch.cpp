// From `<<<...>>>` to a finished grid: checks the configuration, queues the kernel, runs it.

#include "emulator/runtime/launch/launch.hpp"

#include <unwind.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "emulator/runtime/api/api_call.hpp"
#include "emulator/runtime/launch/bounds_only.hpp"
#include "emulator/runtime/launch/registers.hpp"
#include "emulator/runtime/memory/program_image.hpp"
#include "emulator/runtime/report/describe.hpp"
#include "warpup_emu/api.h"

namespace warpup_emu {
namespace {

struct Configuration {
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
  SiteId site;
  uint32_t call_depth;
  bool is_used = false;
};

// This is a stack, because computing one launch's arguments may make another launch.
thread_local std::vector<Configuration>* configurations = nullptr;

struct SharedMemoryOptIns {
  std::map<const void*, size_t> by_kernel;
};

uint64_t volume(dim3 shape) { return uint64_t{shape.x} * shape.y * shape.z; }

size_t shared_limit_for(const KernelCall& kernel) {
  const auto& limits = the<SharedMemoryOptIns>().by_kernel;
  if (limits.empty()) return kDefaultSharedBytes;
  const auto found = limits.find(_Unwind_FindEnclosingFunction(const_cast<void*>(kernel.code)));
  return found == limits.end() ? kDefaultSharedBytes : found->second;
}

std::optional<Fault> check_configuration(const Configuration& launch, const KernelCall& kernel) {
  const auto fault = [&](const std::string& what, const char* help) {
    return Fault{"bad-launch", launch.site,
                 cat(kernel.name, " is launched with ", what, ", so it never runs"), help};
  };
  const std::string block = cat("a block of ", describe_shape(launch.block), " threads");
  const std::string grid = cat("a grid of ", describe_shape(launch.grid), " blocks");
  if (volume(launch.block) == 0)
    return fault(block, "the order is <<<blocks, threads>>>, and both must be at least 1");
  if (volume(launch.grid) == 0)
    return fault(grid,
                 "round the number of blocks up, as in (n + threads - 1) / threads, and skip the "
                 "launch when n is 0");
  if (volume(launch.block) > kMaxThreadsPerBlock)
    return fault(block + " and the limit is 1024",
                 "use more blocks of fewer threads; the order is <<<blocks, threads>>>");
  if (launch.block.z > 64)
    return fault(block + " and the limit for z is 64", "make x the long side of the block");
  if (launch.grid.x > 0x7fffffff || std::max(launch.grid.y, launch.grid.z) > 65535) {
    return fault(grid + " and the limits are 2147483647 x 65535 x 65535",
                 "make x the long side of the grid, or let each thread loop over several elements");
  }
  if (kernel.max_threads != 0 && volume(launch.block) > kernel.max_threads) {
    return fault(cat(block, " and its __launch_bounds__ allow ", kernel.max_threads),
                 "use a smaller block, or raise the bound");
  }
  if (launch.shared_bytes > shared_limit_for(kernel)) {
    return fault(cat(with_commas(launch.shared_bytes), " bytes of shared memory and the limit is ",
                     with_commas(shared_limit_for(kernel))),
                 "shared memory is for one block's data only; more than 48 KB needs "
                 "cudaFuncSetAttribute, on a card that has it");
  }
  return std::nullopt;
}

// On a GPU, the name of a __device__ variable in host code stands for an unrelated host address.
void check_for_variable_arguments(const KernelCall& kernel, SiteId site) {
  for (size_t at = 0; at + sizeof(uintptr_t) <= kernel.closure_bytes; at += sizeof(uintptr_t)) {
    uintptr_t word = 0;
    std::memcpy(&word, static_cast<const char*>(kernel.closure) + at, sizeof word);
    const Region* region = arena.contains(word) ? region_at(word) : nullptr;
    if (region == nullptr || !region->is_variable || region->address_was_taken ||
        region->is_visible_to_host() || word != region->base())
      continue;
    report({"host-pointer-on-device", site,
            cat("`", region->name,
                "` is passed to a kernel, but in host code its name does not give its address on "
                "the GPU"),
            "use the variable by name inside the kernel, or get its address with "
            "cudaGetSymbolAddress"});
  }
}

// A thread is stuck waiting for a value. This runs a few later blocks, to see whether one would
// write it.
bool later_block_would_help(const Launch& stuck, uint64_t next_block) {
  constexpr uint64_t kBlocksTried = 16;
  const Region* region = region_at(stuck.stuck_polling);
  if (region == nullptr || region->space == Space::shared) return false;
  const std::byte before = *bytes_at(stuck.stuck_polling);
  const uint64_t blocks = stuck.counts.blocks;
  for (uint64_t block = next_block; block < blocks && *bytes_at(stuck.stuck_polling) == before;
       ++block) {
    if (block == next_block + kBlocksTried) block = blocks - 1;
    Launch trial(stuck.operation, stuck.finished_before);
    trial.run = stuck.run;
    trial.closure = stuck.closure;
    trial.thread_locals = stuck.thread_locals;
    trial.counts = stuck.counts;
    trial.step_budget = stuck.step_budget / 100;
    running = &trial;
    context.loop_watch = nullptr;
    run_block(trial, block);
    running = nullptr;
  }
  return *bytes_at(stuck.stuck_polling) != before;
}

void show_progress(const Launch& launch, uint64_t block) {
  static time_t next_time = std::time(nullptr) + 3;
  if (std::time(nullptr) < next_time || the<ReportState>().has_sink || the<ReportState>().muted)
    return;
  next_time = std::time(nullptr) + 10;
  std::fputs(
      cat("warpup: still running ", launch.operation.name, ", at block ", with_commas(block),
          " of ", with_commas(launch.counts.blocks), "; a smaller size finds the same faults\n")
          .c_str(),
      stderr);
}

struct FirstLaunches {
  std::map<std::string, SiteId> by_kernel;
};

void name_launch_if_one_of_several(Launch& launch) {
  const Operation& operation = launch.operation;
  const SiteId first =
      the<FirstLaunches>().by_kernel.try_emplace(operation.name, operation.site).first->second;
  if (first == operation.site) return;
  launch.findings.name_launch(
      {operation.site,
       cat("this is in the launch here, as <<<", describe_shape(operation.grid), ", ",
           describe_shape(operation.block), ">>>; check its numbers and arguments")});
}

void judge_by_replays(Launch& launch) {
  if (!launch.replay.has_checkpoint() && launch.replay.varies(Variation::Kind::none)) {
    launch.findings.keep_unset_reads({});
    if (launch.unset_reads.any()) launch.findings.drop_overflows();
    return;
  }
  const Outcome actual = launch.replay.finish(launch);
  launch.absent_lanes.judge(launch, actual);
  launch.kernel_pointers.judge(launch);
  launch.call_pointers.judge(launch);
  launch.shared_names.judge(launch, actual);
  launch.unset_reads.judge(launch, actual);
}

void run_grid(Launch& launch) {
  running = &launch;
  LoopWatch* const host_watch = std::exchange(context.loop_watch, nullptr);
  uint64_t block = 0;
  while (block < launch.counts.blocks && launch.failure == cudaSuccess) {
    show_progress(launch, block);
    run_block(launch, block);
    block = next_block(launch, block);
  }
  running = nullptr;
  judge_by_replays(launch);

  the<ReportState>().muted = true;
  const bool waits_for_later_block =
      launch.stuck_polling != 0 && later_block_would_help(launch, block);
  the<ReportState>().muted = false;
  context.loop_watch = host_watch;
  if (waits_for_later_block) {
    report_and_exit({"unsupported", launch.findings.fatal_site(),
                     "this waits for a later block, and the emulator runs blocks one at a time",
                     "a GPU does not promise to run them together either; end the kernel here, and "
                     "go on in a second launch"});
  }
  name_launch_if_one_of_several(launch);
  launch.findings.report_all();
  if (launch.failure != cudaSuccess) the<Errors>().pending = launch.failure;
  the<Counters>().launches.push_back(launch.counts);
}

Work kernel_work(const KernelCall& kernel, size_t shared_bytes) {
  const auto* first = static_cast<const std::byte*>(kernel.closure);
  return [run = kernel.run, closure = std::vector(first, first + kernel.closure_bytes),
          shared_bytes](const Operation& operation, const FinishedWork& finished) {
    Launch launch(operation, finished);
    launch.run = run;
    launch.closure = {address_of(closure.data()), closure.size()};
    launch.thread_locals = thread_local_storage();
    launch.step_budget = step_budget();
    launch.counts.kernel = operation.name;
    launch.counts.blocks = volume(operation.grid);
    launch.counts.threads_per_block = volume(operation.block);
    dynamic_shared_region().size = dynamic_shared_region().live.size = shared_bytes;
    run_grid(launch);
  };
}

}  // namespace

void configure_launch(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  const ApiCall call("a launch", WARPUP_CALLER);
  if (configurations == nullptr) configurations = new std::vector<Configuration>;
  configurations->push_back(
      {grid, block, shared_bytes, stream, call.site(), context.calls().depth});
}

void enqueue_kernel(const KernelCall& kernel) {
  const ApiCall call("a launch", WARPUP_CALLER);
  if (configurations == nullptr || configurations->empty() || configurations->back().is_used) {
    Site& site = site_by_id(call.site());
    site.frames.erase(site.frames.begin(), site.frames.begin() + 2);  // up to the kernel's caller
    report_and_exit({"bad-launch", site.id,
                     cat(kernel.name, " is a kernel, but is called like an ordinary function"),
                     cat("launch it as ", kernel.name, "<<<blocks, threads>>>(...)")});
  }
  const Configuration launch = configurations->back();
  configurations->back().is_used = true;
  ++the<Counters>().unchecked_launches;
  charge_host_for_launch();
  if (call.status() != cudaSuccess) return;
  if (const std::optional<Fault> fault = check_configuration(launch, kernel)) {
    call.fail(cudaErrorInvalidValue, *fault);
    return;
  }
  if (const std::optional<Fault> fault =
          check_registers(kernel, volume(launch.block), launch.site)) {
    call.fail(cudaErrorLaunchOutOfResources, *fault);
    return;
  }
  const ApiCall at_launch(kernel.name, launch.site);
  Stream* stream = at_launch.stream(launch.stream);
  if (stream == nullptr) return;
  check_for_variable_arguments(kernel, launch.site);
  at_launch.log(cat("queues ", counted(volume(launch.grid), "block"), " of ",
                    counted(volume(launch.block), "thread")));
  enqueue(*stream, {kernel.name, launch.site, true, launch.grid, launch.block},
          kernel_work(kernel, launch.shared_bytes));
}

void report_if_not_a_kernel(bool has_returned) {
  if (configurations == nullptr || configurations->empty()) return;
  const Configuration& launch = configurations->back();
  if (launch.is_used || (!has_returned && context.calls().depth <= launch.call_depth)) return;
  report_and_exit({"bad-launch", launch.site, "the function that is launched here is not a kernel",
                   "put __global__ before its definition"});
}

void end_launch() {
  report_if_not_a_kernel(true);
  configurations->pop_back();
}

void trap() {
  const GpuThread& thread = current_thread(WARPUP_CALLER);
  fail_launch(cudaErrorLaunchFailure,
              {"assert", site_at(WARPUP_CALLER).id, running->who(thread) + " calls __trap()",
               "find out why this thread gets here"});
}

}  // namespace warpup_emu

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  using namespace warpup_emu;
  const auto call = WARPUP_API_CALL;
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return call.status();
  if (static_cast<size_t>(value) > kOptInSharedBytes) return call.fail(cudaErrorInvalidValue);
  the<SharedMemoryOptIns>().by_kernel[kernel] = value;
  return call.status();
}
