// Built without _FORTIFY_SOURCE, whose longjmp refuses to change stacks.
#include "emulator/runtime/launch/fiber.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstdlib>

#include "emulator/runtime/report/report.hpp"

// The compiler's own long jump saves three registers and calls nothing, so it is several times as
// fast as the library's. clang has it on x86 only.
#ifdef __x86_64__
#define WARPUP_SET_JUMP(buffer) __builtin_setjmp(reinterpret_cast<void**>(buffer))
#define WARPUP_LONG_JUMP(buffer) __builtin_longjmp(reinterpret_cast<void**>(buffer), 1)
#else
#define WARPUP_SET_JUMP(buffer) _setjmp(buffer)
#define WARPUP_LONG_JUMP(buffer) _longjmp(buffer, 1)
#endif

namespace warpup_emu {
namespace {

// The compiler's long jump must not be in the same function as the place that it jumps to.
[[noreturn, gnu::noinline]] void jump_to(std::jmp_buf& place) { WARPUP_LONG_JUMP(place); }

}  // namespace

StackPool::StackPool(size_t count, size_t bytes_each) : bytes_each_(bytes_each) {
  void* start = mmap(nullptr, count * bytes_each, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED) exit_for_lack_of_addresses("addresses for its threads' stacks");
  all_ = {address_of(start), count * bytes_each};
}

Range StackPool::stack(size_t index) const {
  constexpr size_t kGuardBytes = size_t{64} << 10;
  const uintptr_t bottom = all_.begin + index * bytes_each_;
  mprotect(bytes_at(bottom), kGuardBytes, PROT_NONE);
  // If all stacks began at the same offset in a page, they would compete for the same cache lines.
  const size_t stagger = index % 128 * 448;
  return {bottom + kGuardBytes, bytes_each_ - kGuardBytes - stagger};
}

void Fiber::start() {
  has_started_ = true;
  calls_.depth = 0;
  ucontext_t fresh;
  getcontext(&fresh);
  fresh.uc_stack.ss_sp = bytes_at(stack_.begin);
  fresh.uc_stack.ss_size = stack_.size;
  fresh.uc_link = nullptr;
  makecontext(&fresh, body_, 0);
  setcontext(&fresh);
  std::abort();
}

void Fiber::resume() {
  std::jmp_buf here;
  resumer_ = &here;
  context.fiber_calls = &calls_;
  if (WARPUP_SET_JUMP(here) == 0) {
    if (has_started_) jump_to(own_);
    start();
  }
  context.fiber_calls = nullptr;
  resumer_ = nullptr;
}

void Fiber::suspend() {
  if (WARPUP_SET_JUMP(own_) == 0) jump_to(*resumer_);
}

}  // namespace warpup_emu
