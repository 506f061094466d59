// The calls into CUB, apart from everything else because only nvcc can compile them.
#pragma once

#include <cstddef>

namespace warpup {

// False before CUB 2.8, which has no DeviceTransform: Thrust's transform is used in its place.
bool cub_has_transform();

void call_cub_add(const float* a, const float* b, float* sum, size_t n);
void call_cub_sum(const float* values, size_t n, float* partial_sums, float* result);
void call_cub_sum(const double* values, size_t n, double* partial_sums, double* result);
void call_cub_sum(const int* values, size_t n, long long* partial_sums, long long* result);

// CUB's temporary storage is the row's `partial_sums`, which is allocated outside the timing.
constexpr size_t kCubPartialSums = size_t{1} << 16;

}  // namespace warpup
