// Rows that turn one array of floats on the GPU into another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "common/core/row.hpp"

namespace warpup {

// The inputs are whole numbers from 1 to `limit`, so that small sums of them are exact.
struct Input {
  uint64_t seed, limit;

  float operator[](size_t index) const;
};

struct ArrayJob {
  std::function<size_t(size_t n)> output_size;
  float (*expected)(const Input& in, size_t n, size_t index);
};

using ArrayFunction = std::function<void(const float* in, float* out, size_t n)>;
Row array_row(std::string name, const ArrayFunction& function, const ArrayJob& job);

// The matrix that a transpose is timed on, for about n elements. It is checked on many others.
enum class Shape { square, wide, odd };

using Transpose = std::function<void(const float* in, float* out, size_t rows, size_t columns)>;
Row transpose_row(std::string name, const Transpose& transpose, Shape shape = Shape::square);

// cudaMemcpy of a square matrix, within the GPU.
Row device_copy_row(std::string name);

}  // namespace warpup
