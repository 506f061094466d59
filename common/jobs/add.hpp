// Rows that add two vectors of floats: sum[i] = a[i] + b[i].
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "common/core/row.hpp"

namespace warpup {

using AddFunction = std::function<void(const float* a, const float* b, float* sum, size_t n)>;

// The vectors are on the host.
Row cpu_add(std::string name, const AddFunction& add);

// The vectors are on the GPU already, and stay there.
Row gpu_add(std::string name, const AddFunction& add);

// The vectors are on the host, and `add` does all that it takes to add them on the GPU.
Row round_trip_add(std::string name, const AddFunction& add);

// The vectors are on the host, and copying them for `add` on the GPU, and back, is timed with it.
Row gpu_add_with_copies(std::string name, const AddFunction& add);

}  // namespace warpup
