// An editor reads a .cu file as real CUDA, where a kernel cannot call an ordinary function. So the
// functions of a library stand between these two macros. See editor.h.
#pragma once

#ifdef __CUDA__
#define WARPUP_BEGIN_BOTH_SIDES _Pragma("clang force_cuda_host_device begin")
#define WARPUP_END_BOTH_SIDES _Pragma("clang force_cuda_host_device end")
#else
#define WARPUP_BEGIN_BOTH_SIDES
#define WARPUP_END_BOTH_SIDES
#endif
