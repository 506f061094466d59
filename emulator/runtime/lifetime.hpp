// The start and end of a checked program.
#pragma once

namespace warpup_emu {

struct Lifetime {
  bool asked_for_a_time = false;
};

}  // namespace warpup_emu
