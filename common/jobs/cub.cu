#include <cub/device/device_reduce.cuh>
#include <cub/version.cuh>

#include "common/cuda_check.hpp"
#include "common/jobs/cub.hpp"

#if CUB_VERSION >= 200800
#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>
#else
#include <thrust/execution_policy.h>
#include <thrust/transform.h>
#endif

namespace warpup {
namespace {

// CUB is faster with a 32-bit count, so it gets one whenever that is enough.
template <class Call>
void with_narrowest_count(size_t n, Call call) {
  CUDA_CHECK(n <= INT_MAX ? call(static_cast<int>(n)) : call(static_cast<long long>(n)));
}

template <class T, class Total>
void reduce(const T* values, size_t n, Total* storage, Total* result) {
  size_t storage_bytes = kCubPartialSums * sizeof(Total);
  with_narrowest_count(n, [&](auto count) {
    return cub::DeviceReduce::Sum(storage, storage_bytes, values, result, count);
  });
}

}  // namespace

const char* remark_on_cub_add() {
  return CUB_VERSION >= 200800 ? "" : "thrust::transform, as this CUB is too old";
}

void cub_add(const float* a, const float* b, float* sum, size_t n) {
#if CUB_VERSION >= 200800
  with_narrowest_count(n, [&](auto count) {
    return cub::DeviceTransform::Transform(cuda::std::make_tuple(a, b), sum, count,
                                           cuda::std::plus<float>{});
  });
#else
  thrust::transform(thrust::cuda::par_nosync, a, a + n, b, sum, thrust::plus<float>{});
#endif
}

void cub_sum(const float* values, size_t n, float* partial_sums, float* result) {
  reduce(values, n, partial_sums, result);
}

void cub_sum(const double* values, size_t n, double* partial_sums, double* result) {
  reduce(values, n, partial_sums, result);
}

void cub_sum(const int* values, size_t n, long long* partial_sums, long long* result) {
  reduce(values, n, partial_sums, result);
}

}  // namespace warpup
