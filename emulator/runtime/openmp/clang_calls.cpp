// The calls that clang turns OpenMP pragmas into.

#include <algorithm>
#include <cstdarg>
#include <cstdlib>
#include <new>
#include <utility>

#include "emulator/runtime/openmp/team.hpp"
#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {
namespace {

constexpr int kMostSharedVariables = 16;
thread_local unsigned requested_threads = 0;

struct LlvmTask {
  void* shared_variables;
  int (*run)(int, LlvmTask*);
};

template <size_t>
using Pointer = void*;

// Passing more pointers than a function takes is harmless in the C calling conventions.
template <size_t... I>
void call_outlined(void (*outlined)(), const std::array<void*, kMostSharedVariables>& shared,
                   std::index_sequence<I...>) {
  auto rank = static_cast<int>(team_rank());
  reinterpret_cast<void (*)(int*, int*, Pointer<I>...)>(outlined)(&rank, &rank, shared[I]...);
}

// clang numbers a loop's iterations from *lower to *upper inclusive, in steps of 1.
template <class Index, class Step>
void static_share(int schedule, int* is_last, Index* lower, Index* upper, Step* stride,
                  Step chunk_size) {
  constexpr int kStaticChunked = 33;
  const uint64_t count = *upper - *lower + 1;
  const uint64_t share =
      (schedule & 0xffff) == kStaticChunked ? chunk_size : (count + team_size() - 1) / team_size();
  *is_last = share != 0 && (count - 1) / share % team_size() == team_rank() ? 1 : 0;
  *lower += static_cast<Index>(share * team_rank());
  *upper = static_cast<Index>(*lower + share - 1);
  *stride = static_cast<Step>(share * team_size());
}

template <class Index, class Step>
int next_llvm_chunk(int* is_last, Index* lower, Index* upper, Step* stride) {
  const std::optional<Chunk> chunk = next_chunk();
  if (!chunk) return 0;
  *is_last = chunk->end == shared_loop().count ? 1 : 0;
  *lower = static_cast<Index>(shared_loop().first + chunk->begin);
  *upper = static_cast<Index>(shared_loop().first + chunk->end - 1);
  *stride = 1;
  return 1;
}

}  // namespace
}  // namespace warpup_emu

using namespace warpup_emu;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define WARPUP_LLVM_LOOPS(suffix, Index, Step)                                                    \
  void warpup_emu___kmpc_for_static_init_##suffix(void*, int, int schedule, int* is_last,         \
                                                  Index* lower, Index* upper, Step* stride, Step, \
                                                  Step chunk_size) {                              \
    static_share(schedule, is_last, lower, upper, stride, chunk_size);                            \
  }                                                                                               \
  void warpup_emu___kmpc_dispatch_init_##suffix(void*, int, int, Index lower, Index upper, Step,  \
                                                Step chunk_size) {                                \
    shared_loop() = {static_cast<uint64_t>(lower), 1, static_cast<uint64_t>(upper - lower) + 1,   \
                     std::max<uint64_t>(chunk_size, 1)};                                          \
  }                                                                                               \
  int warpup_emu___kmpc_dispatch_next_##suffix(void*, int, int* is_last, Index* lower,            \
                                               Index* upper, Step* stride) {                      \
    return next_llvm_chunk(is_last, lower, upper, stride);                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

WARPUP_LLVM_LOOPS(4, int32_t, int32_t)
WARPUP_LLVM_LOOPS(4u, uint32_t, int32_t)
WARPUP_LLVM_LOOPS(8, int64_t, int64_t)
WARPUP_LLVM_LOOPS(8u, uint64_t, int64_t)

void warpup_emu___kmpc_fork_call(void*, int count, void (*outlined)(), ...) {
  if (count > kMostSharedVariables)
    report_and_exit(unsupported_fault(site_at(WARPUP_CALLER).id,
                                      "a parallel region that shares more than 16 variables"));
  std::array<void*, kMostSharedVariables> shared{};
  va_list arguments;
  va_start(arguments, outlined);
  for (int i = 0; i < count; ++i) shared[i] = va_arg(arguments, void*);
  va_end(arguments);
  run_team(std::exchange(requested_threads, 0), [&] {
    call_outlined(outlined, shared, std::make_index_sequence<kMostSharedVariables>{});
  });
}

int warpup_emu___kmpc_global_thread_num() { return static_cast<int>(team_rank()); }
void warpup_emu___kmpc_push_num_threads(void*, int, int threads) { requested_threads = threads; }
void warpup_emu___kmpc_serialized_parallel() { requested_threads = 0; }
void warpup_emu___kmpc_end_serialized_parallel() {}
void warpup_emu___kmpc_for_static_fini() {}
void warpup_emu___kmpc_dispatch_deinit() {}
void warpup_emu___kmpc_barrier() { team_barrier(); }
void warpup_emu___kmpc_critical() { enter_critical(); }
void warpup_emu___kmpc_end_critical() { leave_critical(); }
int warpup_emu___kmpc_single() { return team_rank() == 0 ? 1 : 0; }
void warpup_emu___kmpc_end_single() {}
int warpup_emu___kmpc_master() { return team_rank() == 0 ? 1 : 0; }
void warpup_emu___kmpc_end_master() {}

// The answer 1 tells each thread to add its part to the total under a lock.
int warpup_emu___kmpc_reduce_nowait() {
  enter_critical();
  return 1;
}
int warpup_emu___kmpc_reduce() { return warpup_emu___kmpc_reduce_nowait(); }
void warpup_emu___kmpc_end_reduce_nowait() { leave_critical(); }
void warpup_emu___kmpc_end_reduce() {
  leave_critical();
  team_barrier();
}

// A task runs at once, on the thread that makes it.
LlvmTask* warpup_emu___kmpc_omp_task_alloc(void*, int, int, size_t task_bytes, size_t shared_bytes,
                                           int (*run)(int, LlvmTask*)) {
  const size_t padded = (task_bytes + 15) / 16 * 16;
  auto* memory = static_cast<char*>(std::calloc(padded + shared_bytes, 1));
  return new (memory) LlvmTask{memory + padded, run};
}
int warpup_emu___kmpc_omp_task(void*, int rank, LlvmTask* task) { return task->run(rank, task); }
int warpup_emu___kmpc_omp_taskwait() { return 0; }

}  // extern "C"
