// A project's Makefile may compile some files with a plain g++ or gcc and NVIDIA's headers. Those
// call the runtime by its C names, which the link redirects here. Only calls whose arguments have
// the same form in every toolkit can be taken, so cudaGetDeviceProperties, for one, is not.

#include "warpup_emu/api.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists.
#define WARPUP_C_CALL(name, parameters, arguments) \
  extern "C" auto warpup_emu_##name parameters->decltype(name arguments) { return name arguments; }
// NOLINTEND(bugprone-macro-parentheses)
#include "emulator/runtime/api/c_calls.inc"
#undef WARPUP_C_CALL
