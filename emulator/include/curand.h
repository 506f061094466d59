// cuRAND's calls for the host, which fill whole buffers with random numbers.
#pragma once

// Headers such as the samples' helper_cuda.h test for this before they use the library.
#define CURAND_H_

#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION 10400

#include "cuda_runtime.h"
#include "warpup_emu/curand/generators.h"
