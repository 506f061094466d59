// The emulator's stand-in for NVIDIA's header. Like nvcc, the emulator includes it in every file.
#pragma once

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION 13000
#define CUDA_VERSION 13000
#define WARPUP_EMULATOR 1

// Headers such as the samples' helper_cuda.h test for these before they use the runtime.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

// nvcc's header brings these in, so a program may count on them.
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#include "library_types.h"
#include "warpup_emu/api.h"
#include "warpup_emu/attributes.h"
#include "warpup_emu/graphs.h"
#include "warpup_emu/hints.h"
#include "warpup_emu/launch_calls.h"
#include "warpup_emu/removed.h"
#include "warpup_emu/textures.h"
#include "warpup_emu/tuning.h"

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM  // nvcc's --default-stream per-thread
[[maybe_unused]] static const bool warpup_per_thread =
    ::warpup_emu::make_default_stream_per_thread();
#endif

// Kernels exist only in files that pass through the rewriter.
#ifdef __CUDACC__
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#include "warpup_emu/atomics.h"
#include "warpup_emu/intrinsics.h"
#include "warpup_emu/language.h"
#include "warpup_emu/ptx.h"
#include "warpup_emu/simd.h"
#include "warpup_emu/warp.h"
#else
// A .cpp file may share a header with a .cu file.
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
