// The checks of a kernel word their reports for code that the student wrote. These are reworded if
// the code is Thrust's or CUB's.
#pragma once

#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {

inline constexpr const char* kAllThreadsHelp =
    "every thread must make this call of CUB's; move it out of the `if`, and let a thread with no "
    "data pass a value that changes nothing, such as 0 for a sum";

// Call this for a fault of the launch that is running or has just run.
void explain_library_fault(Fault& fault);

}  // namespace warpup_emu
