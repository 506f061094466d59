// For a test case that cannot run on this machine, or in this copy of the kit.
#pragma once

#include <string>

// Ends the current test case, and lets the others go on. Unless something has failed, CTest then
// shows the suite as skipped. So give a case that is often skipped a suite of its own.
[[noreturn]] void skip(const std::string& reason);
