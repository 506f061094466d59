// The emulator's stand-in for cuBLAS.
#pragma once

#define CUBLAS_V2_H_

#include "cublas_api.h"
