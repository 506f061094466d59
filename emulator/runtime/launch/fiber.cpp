#include "emulator/runtime/launch/fiber.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "emulator/runtime/hooks/windows.hpp"
#include "emulator/runtime/report/report.hpp"

// A switch pushes the registers that a call must keep, changes stacks, and pops the other fiber's.
// The library's swapcontext makes a system call, and its longjmp upsets the CPU's prediction of
// returns. Either would take longer than all the rest of a __syncthreads().
#if defined(__x86_64__)
constexpr size_t kWordsInSwitchFrame = 8, kPlaceOfReturnAddress = 6;
__asm__(R"(
  .pushsection .text
  .globl warpup_emu_switch_stacks
  .type warpup_emu_switch_stacks, @function
  .p2align 4
warpup_emu_switch_stacks:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret
  .popsection
)");
#elif defined(__aarch64__)
constexpr size_t kWordsInSwitchFrame = 20, kPlaceOfReturnAddress = 1;
__asm__(R"(
  .pushsection .text
  .globl warpup_emu_switch_stacks
  .type warpup_emu_switch_stacks, %function
  .p2align 4
warpup_emu_switch_stacks:
  stp x29, x30, [sp, #-160]!
  stp x19, x20, [sp, #16]; stp x21, x22, [sp, #32]; stp x23, x24, [sp, #48]
  stp x25, x26, [sp, #64]; stp x27, x28, [sp, #80]
  stp d8, d9, [sp, #96]; stp d10, d11, [sp, #112]; stp d12, d13, [sp, #128]; stp d14, d15, [sp, #144]
  mov x2, sp
  str x2, [x0]
  mov sp, x1
  ldp x19, x20, [sp, #16]; ldp x21, x22, [sp, #32]; ldp x23, x24, [sp, #48]
  ldp x25, x26, [sp, #64]; ldp x27, x28, [sp, #80]
  ldp d8, d9, [sp, #96]; ldp d10, d11, [sp, #112]; ldp d12, d13, [sp, #128]; ldp d14, d15, [sp, #144]
  ldp x29, x30, [sp], #160
  ret
  .popsection
)");
#else
#error "The emulator runs on x86-64 and arm64."
#endif

namespace warpup_emu {

// The stacks share no window with other memory, which would keep taking it over.
// Each has one page more than was asked for. Stacks that are a power of two apart would compete for
// the same few places in the CPU's table of pages.
StackPool::StackPool(size_t count, size_t bytes_each)
    : bytes_each_(bytes_each + sysconf(_SC_PAGESIZE)) {
  const size_t bytes = count * bytes_each_ + (size_t{2} << kWindowBits);
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED) exit_for_lack_of_addresses("addresses for its threads' stacks");
  reserved_ = {address_of(start), bytes};
  all_ = {next_window_start(reserved_.begin), count * bytes_each_};
}

StackPool::~StackPool() { munmap(bytes_at(reserved_.begin), reserved_.size); }

Range StackPool::stack(size_t index) const {
  constexpr size_t kGuardBytes = size_t{64} << 10;
  constexpr size_t kMostGuards = 1024;  // Linux allows a process only so many mappings.
  const uintptr_t bottom = all_.begin + index * bytes_each_;
  if (index < kMostGuards) mprotect(bytes_at(bottom), kGuardBytes, PROT_NONE);
  // If all stacks began at the same offset in a page, they would compete for the same cache lines.
  const size_t stagger = index * 448 % 4096;
  return {bottom + kGuardBytes, bytes_each_ - kGuardBytes - stagger};
}

// The first switch to the fiber then "returns" to the start of its body.
void Fiber::prepare_start() {
  calls_.depth = 0;
  auto* frame = reinterpret_cast<uintptr_t*>(bytes_at(stack_.end())) - kWordsInSwitchFrame;
  std::fill_n(frame, kWordsInSwitchFrame, 0);
  frame[kPlaceOfReturnAddress] = reinterpret_cast<uintptr_t>(body_);
  stack_pointer_ = frame;
}

}  // namespace warpup_emu
