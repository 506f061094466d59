// The emulator's stand-in for cuBLASXt, whose products take matrices in the host's memory too.
#pragma once

#include "cublas_api.h"
#include "warpup_emu/cublas/xt.h"
