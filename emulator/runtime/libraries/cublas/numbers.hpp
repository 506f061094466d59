// Reads and writes numbers whose type is known only while the program runs.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "emulator/runtime/libraries/float16.hpp"
#include "library_types.h"

namespace warpup_emu::blas {

template <class T>
constexpr cudaDataType type_of = std::is_same_v<T, float>    ? CUDA_R_32F
                                 : std::is_same_v<T, double> ? CUDA_R_64F
                                                             : CUDA_R_32I;

// This is 0 for a type that the emulator lacks.
inline size_t size_of(cudaDataType type) {
  switch (type) {
    case CUDA_R_8I: return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF: return 2;
    case CUDA_R_32F:
    case CUDA_R_32I: return 4;
    case CUDA_R_64F: return 8;
    default: return 0;
  }
}

template <float (*kConvert)(uint16_t)>
struct Narrow {
  uint16_t bits;
  operator float() const { return kConvert(bits); }
};

// Calls `action` with the pointer, cast to the type of its elements.
template <class Action>
auto with_elements(cudaDataType type, const void* pointer, Action action) {
  switch (type) {
    case CUDA_R_8I: return action(static_cast<const int8_t*>(pointer));
    case CUDA_R_16F: return action(static_cast<const Narrow<float_of_half>*>(pointer));
    case CUDA_R_16BF: return action(static_cast<const Narrow<float_of_bfloat16>*>(pointer));
    case CUDA_R_32I: return action(static_cast<const int32_t*>(pointer));
    case CUDA_R_64F: return action(static_cast<const double*>(pointer));
    default: return action(static_cast<const float*>(pointer));
  }
}

inline double load(cudaDataType type, const void* pointer, int64_t index) {
  return with_elements(type, pointer,
                       [&](const auto* elements) { return static_cast<double>(elements[index]); });
}

inline void store(cudaDataType type, void* pointer, int64_t index, double value) {
  switch (type) {
    case CUDA_R_16F: static_cast<uint16_t*>(pointer)[index] = half_of(value); break;
    case CUDA_R_16BF: static_cast<uint16_t*>(pointer)[index] = bfloat16_of(value); break;
    case CUDA_R_32I: static_cast<uint32_t*>(pointer)[index] = std::llround(value); break;
    case CUDA_R_64F: static_cast<double*>(pointer)[index] = value; break;
    default: static_cast<float*>(pointer)[index] = static_cast<float>(value);
  }
}

}  // namespace warpup_emu::blas
