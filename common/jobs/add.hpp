// Rows that add two vectors of floats: sum[i] = a[i] + b[i].
#pragma once

#include <cstddef>
#include <functional>

#include "common/core/job.hpp"

namespace warpup {

using AddFunction = std::function<void(const float* a, const float* b, float* sum, size_t n)>;

// Its buffers are a, b and sum, in that order.
std::shared_ptr<const DescribedJob> add_job();

Row cpu_add(RowName name, const AddFunction& add);
// The vectors are on the GPU already, and stay there.
Row gpu_add(RowName name, const AddFunction& add);
Row add_row(RowName name, const AddFunction& add, const Route& route);

Goal each_element_is_written_once();

}  // namespace warpup
