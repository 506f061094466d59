// A CUDA array is an ordinary buffer here, stored row by row, whose address the program never sees.
#pragma once

#include <algorithm>

#include "emulator/runtime/api/api_call.hpp"
#include "warpup_emu/arrays.h"

struct cudaArray {
  void* data;
  cudaChannelFormatDesc format;
  cudaExtent extent;  // in elements, with 0 for a dimension that it lacks
  unsigned flags;

  size_t element_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
  size_t rows() const { return std::max<size_t>(extent.height, 1); }
  size_t slices() const { return std::max<size_t>(extent.depth, 1); }
  cudaPitchedPtr pitched() const {
    return {data, extent.width * element_bytes(), extent.width, rows()};
  }
};

namespace warpup_emu {

// Each of these reports the fault if it returns false, and the call's status is then the error.
bool check_format(const ApiCall& call, const cudaChannelFormatDesc& format);
bool check_array(const ApiCall& call, cudaArray_const_t array);
// The box's x and its width are in bytes.
bool check_box_in_array(const ApiCall& call, cudaArray_const_t array, cudaPos corner,
                        cudaExtent box);

}  // namespace warpup_emu
