// What the files of this small project share. It is built by `warpup check`, by make and by CMake.
#pragma once

#include <cuda_runtime.h>

// The kernel must get the checked copy of this, even if g++ has compiled another for main.cpp.
__host__ __device__ inline int side() {
#ifdef __CUDA_ARCH__
  return 100;
#else
  return 1;
#endif
}

// There is one count, whichever file asks for it.
inline int& launches() {
  static int count = 0;
  return count;
}

template <class T>
void scale(T* values, int threads);
int read_total();
void set_factors(int first, int second);

#ifdef __CUDACC__
extern __constant__ int factors[];
extern __device__ int total;
__device__ int add_to_total(int value);
#endif
