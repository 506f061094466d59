// cuBLAS for real numbers. emulator/runtime/libraries/cublas does the work.
#pragma once

// Headers such as the samples' helper_cuda.h test for this before they use the library.
#define CUBLAS_API_H_

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION 130000

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime.h"
#include "warpup_emu/cublas/calls.h"
