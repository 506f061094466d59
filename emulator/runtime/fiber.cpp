// Built without _FORTIFY_SOURCE, whose longjmp refuses to change stacks.
#include "fiber.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstdlib>

#include "report.hpp"

namespace warpup_emu {

StackPool::StackPool(size_t count, size_t bytes_each) : bytes_each_(bytes_each) {
  void* start = mmap(nullptr, count * bytes_each, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED) {
    report_and_exit({"unsupported", 0,
                     "the emulator cannot reserve addresses for its threads' stacks",
                     "lift the limit on virtual memory: ulimit -v unlimited"});
  }
  all_ = {address_of(start), count * bytes_each};
}

Range StackPool::stack(size_t index) const {
  constexpr size_t kGuardBytes = size_t{64} << 10;
  const uintptr_t bottom = all_.begin + index * bytes_each_;
  mprotect(bytes_at(bottom), kGuardBytes, PROT_NONE);
  // Tops at the same offset in their pages would all compete for the same cache lines.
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
  if (_setjmp(here) == 0) {
    if (has_started_) _longjmp(own_, 1);
    start();
  }
  context.fiber_calls = nullptr;
  resumer_ = nullptr;
}

void Fiber::suspend() {
  if (_setjmp(own_) == 0) _longjmp(*resumer_, 1);
}

}  // namespace warpup_emu
