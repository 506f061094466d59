// With no nvcc there is no CUB. Its rows are listed, and never run.

#include "common/jobs/cub.hpp"

namespace warpup {

const char* remark_on_cub_add() { return ""; }
void cub_add(const float*, const float*, float*, size_t) {}
void cub_sum(const float*, size_t, float*, float*) {}
void cub_sum(const double*, size_t, double*, double*) {}
void cub_sum(const int*, size_t, long long*, long long*) {}

}  // namespace warpup
