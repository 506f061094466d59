// The C-like functions for asynchronous copies to shared memory, and for their barriers.
#pragma once

#include "warpup_emu/async/primitives.h"
