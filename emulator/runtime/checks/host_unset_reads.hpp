// Host code may copy an unset value, so a read of one is reported only once it is clear that it was
// not part of a copy. Until then, `context.has_unset_read` is set.
#pragma once

#include "emulator/runtime/memory/shadow.hpp"
#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {

// Says where an unset word came from. There is one mark for each word.
using UnsetMark = uint8_t;

void begin_unset_read(Fault fault, Range source, UnsetMark mark);
// Call this at each access that follows.
void follow_unset_read(Range range, Access access);
// Reports the read, unless it has turned out to be a copy. A function that returns passes its depth
// of calls, and nothing happens if it is deeper than the function that made the read.
void decide_unset_read(uint32_t call_depth = 0);
// Forgets the read, for when another report explains it better.
void drop_unset_read();

void report_unset_on_host(const Fault& fault);

}  // namespace warpup_emu
