// cuRAND's functions for kernels, where each thread draws from a state of its own.
#pragma once

#define CURAND_KERNEL_H_

#include "curand.h"
#include "warpup_emu/curand/states.h"
