// CUDA_CHECK(call) stops the program, with the line and the reason, if a CUDA call fails.
// It needs nothing else from warpup: copy it into your own projects.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

inline void cuda_check(cudaError_t status, const char* call, const char* file, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s:%d: error: %s failed: %s\n", file, line, call,
               cudaGetErrorString(status));
  std::exit(1);
}
