// The C-like functions for asynchronous copies to shared memory, and for their barriers.
#pragma once

#include "warpup_emu/async/primitives.h"

// An older C++ interface is in here on a GPU. A use of it is reported as unsupported.
namespace nvcuda {}
