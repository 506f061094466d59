// The add and the sum as CUB does them. CUB is NVIDIA's own library, and the course's yardstick.
#pragma once

#include <cstddef>

namespace warpup {

// Before CUB 2.8 there is no DeviceTransform. The add then uses Thrust, and this says so.
const char* remark_on_cub_add();

void cub_add(const float* a, const float* b, float* sum, size_t n);
void cub_sum(const float* values, size_t n, float* partial_sums, float* result);
void cub_sum(const double* values, size_t n, double* partial_sums, double* result);
void cub_sum(const int* values, size_t n, long long* partial_sums, long long* result);

// CUB's temporary storage is the row's `partial_sums`, which is allocated outside the timing.
constexpr size_t kCubPartialSums = size_t{1} << 16;

}  // namespace warpup
