#include "common/jobs/cub.hpp"

#include "common/jobs/add.hpp"
#include "common/jobs/sum.hpp"
#include "common/run/on_gpu/cub_calls.hpp"

namespace warpup {

Row cub_add(std::string name) {
  Row row = gpu_add(std::move(name), call_cub_add);
  row.needs_real_gpu = true;
  if (!cub_has_transform()) row.remark = "thrust::transform, as this CUB is too old";
  return row;
}

Row cub_sum(std::string name) {
  Row row =
      gpu_sum(std::move(name), WARPUP_EACH_TYPE(call_cub_sum), ResultOn::gpu, kCubPartialSums);
  row.needs_real_gpu = true;
  return row;
}

}  // namespace warpup
