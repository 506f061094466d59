// The tensor cores' C++ interface, nvcuda::wmma.
#pragma once

#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#ifdef __CUDACC__
#include "warpup_emu/wmma/fragments.h"
#endif
