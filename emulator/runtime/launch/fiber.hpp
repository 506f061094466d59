// A function with a stack of its own, which can stop in the middle and go on later.
#pragma once

#include <csetjmp>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {

// Room for `count` stacks. Each has protected pages below it, so that an overflow crashes at once.
class StackPool {
 public:
  StackPool(size_t count, size_t bytes_each);

  Range stack(size_t index) const;
  Range all() const { return all_; }

 private:
  Range all_{};
  size_t bytes_each_;
};

// makecontext starts a fiber. Long jumps then switch between fibers, because swapcontext would make
// a system call each time.
class Fiber {
 public:
  // `body` must never return; it ends by suspending and not being resumed.
  Fiber(Range stack, void (*body)()) : stack_(stack), body_(body) {}

  // Runs the fiber until it suspends.
  void resume();
  // The fiber itself calls this, to return to where it was resumed.
  void suspend();
  // The next resume() starts `body` afresh.
  void restart() { has_started_ = false; }

  Range stack() const { return stack_; }

 private:
  [[noreturn]] void start();

  std::jmp_buf own_{};
  std::jmp_buf* resumer_ = nullptr;
  bool has_started_ = false;
  Range stack_;
  void (*body_)();
  CallStack calls_{};
};

}  // namespace warpup_emu
