// The start and end of a checked program.
#pragma once

namespace warpup_emu {

struct Lifetime {
  bool asked_for_a_time = false;  // from events, or from a clock on the GPU
  bool timed_the_host = false;
};

}  // namespace warpup_emu
