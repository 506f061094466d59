// The closing lines of a checked program: its verdict and, if asked for, what was counted.
#pragma once

namespace warpup_emu {

// Which clocks the program has read. The summary warns that their times mean nothing.
struct ClocksRead {
  bool on_gpu = false;  // events, or clock() in a kernel
  bool on_host = false;
};

void print_summary(int exit_status);

}  // namespace warpup_emu
