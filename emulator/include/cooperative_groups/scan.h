// The emulator has its collectives in cooperative_groups.h.
#pragma once

#include "../cooperative_groups.h"
