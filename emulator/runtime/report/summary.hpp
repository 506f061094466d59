// The closing lines of a checked program: its verdict and, if asked for, what was counted.
#pragma once

namespace warpup_emu {

void print_summary(int exit_status);

}  // namespace warpup_emu
