// Everything that the emulator has of this header is in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
