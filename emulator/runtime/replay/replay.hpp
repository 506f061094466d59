// Some things are mistakes only if they change what a launch produces, such as a read of an unset
// value. To find out, the process forks just before the first such thing happens, and the copy
// waits. When the launch has ended, the copy can replay the rest of it with one thing varied.
#pragma once

#include <sys/types.h>

#include <optional>

#include "emulator/runtime/report/sites.hpp"
#include "warpup_emu/abi.h"

namespace warpup_emu {

struct Launch;
struct Region;

struct Variation {
  enum class Kind {
    none,
    unset_values,
    absent_lanes,
    separate_kernel_pointers,
    separate_call_pointers,
    separate_shared_arrays
  };
  Kind kind = Kind::none;
  uint8_t garbage = 0;           // the byte that stands in for unset values
  uintptr_t instruction = 0;     // the only read that gets it, or 0 for all of them
  long long last_step = 0;       // where the replay stops; 0 for well after the launch's own end
  uint64_t blocks = UINT64_MAX;  // how many it runs
};

// One byte that a launch writes through one pointer parameter, and uses through another.
struct Overlap {
  size_t writer, other;  // places among the pointer parameters
  size_t offset;
  bool other_writes;
};

struct Outcome {
  bool has_crashed = true;
  cudaError_t failure = cudaSuccess;
  size_t failure_text = 0;  // a hash
  uint64_t hash = 0;        // of all that the launch wrote or printed
  uint64_t position = 0;    // see Launch::position()
  bool has_read_unset = false;
  bool has_overflowed = false;
  std::optional<Overlap> overlap = {};

  bool fails_like(const Outcome& other) const {
    return has_crashed == other.has_crashed && failure == other.failure &&
           failure_text == other.failure_text;
  }
  bool matches(const Outcome& other) const { return fails_like(other) && hash == other.hash; }
};

// Makes a copy of a buffer, which does not count against the program's memory limit.
Region& copy_for_replay(const Region& original);

class Replay {
 public:
  Replay() = default;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  // Forks a paused copy of the process, unless this launch already has one. For each later run(),
  // this call returns once more, in a copy.
  void save_checkpoint(const Launch& launch, SiteId site);
  bool has_checkpoint() const { return paused_copy_ > 0; }

  const Variation& variation() const { return variation_; }
  bool varies(Variation::Kind kind) const { return variation_.kind == kind; }

  bool ends_before(uint64_t block) const { return block >= variation_.blocks; }

  // Call this between blocks, or when the launch has ended. It returns the outcome. In a replay, it
  // sends the outcome to the first process and exits instead.
  Outcome finish(Launch& launch);
  Outcome run(Variation variation) const;

 private:
  void serve_replays();

  bool was_requested_ = false, was_stuck_ = false;
  pid_t paused_copy_ = 0;  // the process that holds the saved point
  int socket_ = -1;
  long long first_step_ = 0;
  uint64_t blocks_run_ = 0;
  Variation variation_;
};

}  // namespace warpup_emu
