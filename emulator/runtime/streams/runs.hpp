// What work that may still be running has done to a buffer, kept by the run and not by the word. A
// copy makes one run, and so does a kernel that works on one stretch of an array.
#pragma once

#include <map>

#include "emulator/runtime/memory/shadow.hpp"

namespace warpup_emu {

class FinishedWork;

class Runs {
 public:
  // `finished` is the work that comes before the operation of `stamp`.
  void record(size_t offset, size_t bytes, const Stamp& stamp, const FinishedWork& finished);
  // An access to these bytes that conflicts with a new one and may still be running, or null.
  const Stamp* find_unfinished(size_t offset, size_t bytes, bool writes,
                               const FinishedWork& finished) const;
  // The full checks look only at shadow memory. This moves there what they could run into.
  void move_to(Shadow& shadow, const FinishedWork& finished);

 private:
  // The same three as for a word in Shadow.
  struct Run {
    size_t end;
    Stamp write, latest, distant;
  };

  void split_at(size_t offset);
  void forget_if_host_has_waited();

  std::map<size_t, Run> runs_;  // by their starts
  Serial newest_ = 0;
};

}  // namespace warpup_emu
