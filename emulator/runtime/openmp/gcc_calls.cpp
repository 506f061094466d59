// The calls that g++ turns OpenMP pragmas into.

#include <algorithm>
#include <cstddef>
#include <vector>

#include "emulator/runtime/openmp/team.hpp"

namespace warpup_emu {
namespace {

template <class Index>
void begin_gnu_loop(bool counts_up, Index first, Index end, Index stride, Index chunk_size) {
  const auto distance = static_cast<uint64_t>(counts_up ? end - first : first - end);
  const auto step = static_cast<uint64_t>(counts_up ? stride : 0 - stride);
  const bool is_empty = counts_up ? first >= end : first <= end;
  shared_loop() = {static_cast<uint64_t>(first), static_cast<uint64_t>(stride),
                   is_empty ? 0 : (distance + step - 1) / step, std::max<uint64_t>(chunk_size, 1)};
}

template <class Index>
bool next_gnu_chunk(Index* from, Index* to) {
  const std::optional<Chunk> chunk = next_chunk();
  if (!chunk) return false;
  const SharedLoop& loop = shared_loop();
  const uint64_t begin = loop.first + chunk->begin * loop.stride;
  const uint64_t end = loop.first + chunk->end * loop.stride;
  *from = static_cast<Index>(begin);
  *to = static_cast<Index>(end);
  return true;
}

}  // namespace
}  // namespace warpup_emu

using namespace warpup_emu;
using Unsigned = unsigned long long;

// NOLINTBEGIN(bugprone-macro-parentheses): CHUNK is a parameter, or nothing.
#define WARPUP_GNU_SCHEDULE(schedule, CHUNK, chunk_size)                                           \
  bool warpup_emu_GOMP_loop_##schedule##_next(long* from, long* to) {                              \
    return next_gnu_chunk(from, to);                                                               \
  }                                                                                                \
  bool warpup_emu_GOMP_loop_ull_##schedule##_next(Unsigned* from, Unsigned* to) {                  \
    return next_gnu_chunk(from, to);                                                               \
  }                                                                                                \
  bool warpup_emu_GOMP_loop_##schedule##_start(long first, long end, long stride,                  \
                                               CHUNK(long) long* from, long* to) {                 \
    begin_gnu_loop<long>(stride > 0, first, end, stride, chunk_size);                              \
    return next_gnu_chunk(from, to);                                                               \
  }                                                                                                \
  bool warpup_emu_GOMP_loop_ull_##schedule##_start(bool up, Unsigned first, Unsigned end,          \
                                                   Unsigned stride,                                \
                                                   CHUNK(Unsigned) Unsigned* from, Unsigned* to) { \
    begin_gnu_loop<Unsigned>(up, first, end, stride, chunk_size);                                  \
    return next_gnu_chunk(from, to);                                                               \
  }                                                                                                \
  void warpup_emu_GOMP_parallel_loop_##schedule(void (*body)(void*), void* data, unsigned threads, \
                                                long first, long end, long stride,                 \
                                                CHUNK(long) unsigned) {                            \
    run_team(threads, [&] {                                                                        \
      begin_gnu_loop<long>(stride > 0, first, end, stride, chunk_size);                            \
      body(data);                                                                                  \
    });                                                                                            \
  }
#define WARPUP_WITH_CHUNK(Index) Index chunk,
#define WARPUP_WITHOUT_CHUNK(Index)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

WARPUP_GNU_SCHEDULE(dynamic, WARPUP_WITH_CHUNK, chunk)
WARPUP_GNU_SCHEDULE(guided, WARPUP_WITH_CHUNK, chunk)
WARPUP_GNU_SCHEDULE(runtime, WARPUP_WITHOUT_CHUNK, 1)

void warpup_emu_GOMP_parallel(void (*body)(void*), void* data, unsigned threads, unsigned) {
  run_team(threads, [&] { body(data); });
}
void warpup_emu_GOMP_barrier() { team_barrier(); }
void warpup_emu_GOMP_loop_end() { team_barrier(); }
void warpup_emu_GOMP_loop_end_nowait() {}
bool warpup_emu_GOMP_single_start() { return team_rank() == 0; }
void warpup_emu_GOMP_critical_start() { enter_critical(); }
void warpup_emu_GOMP_critical_end() { leave_critical(); }
void warpup_emu_GOMP_critical_name_start(void**) { enter_critical(); }
void warpup_emu_GOMP_critical_name_end(void**) { leave_critical(); }
void warpup_emu_GOMP_atomic_start() { enter_critical(); }
void warpup_emu_GOMP_atomic_end() { leave_critical(); }

// A task runs at once, on the thread that makes it.
void warpup_emu_GOMP_taskwait() {}
void warpup_emu_GOMP_task(void (*body)(void*), void* data, void (*copy)(void*, void*), long bytes,
                          long) {
  if (copy == nullptr) return body(data);
  std::vector<std::max_align_t> own(bytes / sizeof(std::max_align_t) + 1);
  copy(own.data(), data);
  body(own.data());
}

}  // extern "C"
