// The yardstick: the same jobs done by CUB, NVIDIA's own library. Its rows need a real GPU.
#pragma once

#include <string>

#include "common/core/row.hpp"

namespace warpup {

Row cub_add(std::string name);
Row cub_sum(std::string name);

}  // namespace warpup
