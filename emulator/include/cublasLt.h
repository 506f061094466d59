// The emulator's stand-in for cuBLASLt.
#pragma once

#include "cublas_api.h"
#include "warpup_emu/cublas/lt.h"
