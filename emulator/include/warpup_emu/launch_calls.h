// Launches without <<< >>>, which C++ files can make too.
#pragma once

#include "abi.h"

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return ::warpup_emu::launch_untyped((const void*)kernel, grid, block, arguments, shared_bytes,
                                      stream);
}

template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return ::warpup_emu::launch_untyped((const void*)kernel, grid, block, arguments, shared_bytes,
                                      stream, true);
}
