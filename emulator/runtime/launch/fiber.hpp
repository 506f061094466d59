// A function with a stack of its own, which can stop in the middle and go on later.
#pragma once

#include "emulator/runtime/context.hpp"

extern "C" void warpup_emu_switch_stacks(void** save_stack_pointer, void* new_stack_pointer);

namespace warpup_emu {

// Room for `count` stacks. Each has protected pages below it, so that an overflow crashes at once.
class StackPool {
 public:
  StackPool(size_t count, size_t bytes_each);
  StackPool(const StackPool&) = delete;
  StackPool& operator=(const StackPool&) = delete;
  ~StackPool();

  Range stack(size_t index) const;
  Range all() const { return all_; }

 private:
  Range reserved_{}, all_{};
  size_t bytes_each_;
};

class Fiber {
 public:
  // `body` must never return; it ends by suspending and not being resumed.
  Fiber(Range stack, void (*body)()) : stack_(stack), body_(body) {}

  // Runs the fiber until it suspends, or until one that it has handed over to does.
  void resume() {
    void* here = nullptr;
    enter_from(here, &here);
    context.current_calls = &context.host_calls;
  }
  // The fiber itself calls these two. The first returns to where it was resumed.
  void suspend() { warpup_emu_switch_stacks(&stack_pointer_, *resumer_); }
  void hand_over_to(Fiber& next) {
    if (&next != this) next.enter_from(stack_pointer_, resumer_);
  }
  // From now on, the fiber starts `body` afresh.
  void restart() { stack_pointer_ = nullptr; }

  Range stack() const { return stack_; }

 private:
  void prepare_start();
  void enter_from(void*& stack_pointer, void** resumer) {
    if (stack_pointer_ == nullptr) prepare_start();
    resumer_ = resumer;
    context.current_calls = &calls_;
    warpup_emu_switch_stacks(&stack_pointer, stack_pointer_);
  }

  void* stack_pointer_ = nullptr;
  void** resumer_ = nullptr;
  Range stack_;
  void (*body_)();
  CallStack calls_{};
};

}  // namespace warpup_emu
