// The state that every hook needs: which thread is running, and through which calls it got here.
// "Checked code" is the code that the emulator's compiler has instrumented, such as a student's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "support/text.hpp"

namespace warpup_emu {

using warpup::cat;
using warpup::counted;
using warpup::with_commas;

struct LocalArray;

// The return addresses of the checked functions that are active on one stack.
struct CallStack {
  static constexpr uint32_t kCapacity = 64;  // deeper frames overwrite the outermost
  struct Frame {
    uintptr_t return_address;
    uint64_t hash;  // of this frame and all before it
  };

  std::array<Frame, kCapacity> frames;
  uint32_t depth;
  LocalArray* newest_array;

  uint64_t hash_with(uintptr_t address) const {
    return (frames[depth % kCapacity].hash + address) * 0x9E3779B97F4A7C15 ^ depth;
  }
  void push(uintptr_t address) {
    const uint64_t hash = hash_with(address);
    frames[++depth % kCapacity] = {address, hash};
  }
  void pop() { --depth; }
};

struct Range {
  uintptr_t begin;
  size_t size;

  bool contains(uintptr_t address) const { return address - begin < size; }
  bool contains(uintptr_t address, size_t bytes) const {
    return contains(address) && bytes <= size - (address - begin);
  }
  uintptr_t end() const { return begin + size; }
};

struct GpuThread;
struct TeamMember;
class LoopWatch;

// Each of the host's threads has one of these. It starts as all zeros.
struct Context {
  GpuThread* gpu_thread;    // set while a kernel runs
  TeamMember* team_member;  // set inside an OpenMP parallel region
  CallStack* fiber_calls;   // set whenever one of those two is
  CallStack host_calls;
  uint32_t host_steps;
  LoopWatch* loop_watch;     // set while a loop may be endless
  uintptr_t accessing_from;  // set while a hook looks at the memory that this instruction uses
  bool has_unset_read;       // see host_unset_reads.hpp

  CallStack& calls() { return fiber_calls != nullptr ? *fiber_calls : host_calls; }
};

inline thread_local Context context{};

// `the<State>()` is the program's one object of that type. Static constructors and destructors of
// checked code call the runtime, so the object is made on first use and never destroyed.
template <class State>
State& the() {
  static State& state = *new State();
  return state;
}

// A host thread holds this lock while it is inside the runtime, which includes running kernels.
class RuntimeLock {
  std::lock_guard<std::recursive_mutex> guard_{the<std::recursive_mutex>()};
};

inline uintptr_t address_of(const volatile void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

inline std::byte* bytes_at(uintptr_t address) {
  return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// The instruction in checked code that called the current function.
#define WARPUP_CALLER ::warpup_emu::address_of(__builtin_return_address(0))

// A whole number from the environment. Anything else there ends the program as bad usage.
uint64_t number_from_environment(const char* variable, uint64_t otherwise);

}  // namespace warpup_emu
