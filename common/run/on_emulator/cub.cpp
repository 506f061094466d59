// With no nvcc there is no CUB. Its rows are listed, and never run.

#include "common/jobs/cub.hpp"

#include "common/jobs/add.hpp"
#include "common/jobs/sum.hpp"

namespace warpup {

Row cub_add(std::string name) {
  Row row = gpu_add(std::move(name), {});
  row.needs_real_gpu = true;
  return row;
}

Row cub_sum(std::string name) {
  Row row = gpu_sum(std::move(name), {});
  row.types.assign(kAllTypes.begin(), kAllTypes.end());
  row.needs_real_gpu = true;
  return row;
}

}  // namespace warpup
