// A kernel may load a value that nothing has set, as long as it throws the value away. The launch
// is replayed with other garbage: only a read that changes its results is a fault.
#pragma once

#include <map>
#include <set>

#include "emulator/runtime/replay/replay.hpp"

namespace warpup_emu {

// A kernel may copy a struct that has an unset member, and that is no fault. A replay fills such a
// member with this byte. Where it turns up unchanged in the results, it was only copied, so the
// comparison of results ignores it.
constexpr uint8_t kCopiedGarbage = 0x7E;

class UnsetReads {
 public:
  // Call this before the read happens. A replay puts its garbage in the unset part of `bytes`.
  void add(Launch& launch, const Site& site, Range bytes, bool is_all_unset);
  bool any() const { return !instructions_.empty(); }

  // Whether a loop that has run for this many steps does so only because of garbage.
  bool explains_long_loop(const Launch& launch, uint64_t steps);

  // Takes the replay's garbage out of the buffers again, because it is not a result of the launch.
  void restore_unset_bytes() const;
  // What the launch itself writes there is a result.
  void note_write(Range bytes) {
    if (!replaced_.empty())
      replaced_.erase(replaced_.lower_bound(bytes.begin), replaced_.lower_bound(bytes.end()));
  }
  // Takes the harmless reads out of the launch's findings.
  void judge(Launch& launch, const Outcome& actual) const;

 private:
  void put_garbage(Range bytes, uint8_t garbage);

  std::map<uintptr_t, std::byte> replaced_;  // in a replay: what was there before the garbage
  std::set<uintptr_t> instructions_;
  bool has_whole_read_ = false, has_made_long_loop_ = false;
  uint64_t longest_loop_tried_ = 0;
};

}  // namespace warpup_emu
