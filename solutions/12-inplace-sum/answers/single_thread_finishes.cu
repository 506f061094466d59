#include <cooperative_groups.h>

namespace cg = cooperative_groups;

template <class T, class Total>
__global__ void first_pass(const T* values, size_t n, Total* partial_sums) {
  __shared__ Total sums[64];
  const cg::thread_block block = cg::this_thread_block();
  const unsigned t = block.thread_rank();
  Total own = 0;
  for (size_t i = size_t{64} * blockIdx.x + t; i < n; i += size_t{64} * gridDim.x) own += values[i];
  for (unsigned half = 32; half != 0; half >>= 1) {
    sums[t] = own;
    block.sync();
    if (t < half) own += sums[t + half];
    block.sync();
  }
  if (t == 0) partial_sums[blockIdx.x] = own;
}

template <class Total>
__global__ void second_pass(const Total* partial_sums, int count, Total* result) {
  *result = 0;
  for (int i = 0; i < count; ++i) *result += partial_sums[i];
}

template <class T, class Total>
void sum(const T* values, size_t n, Total* partial_sums, Total* result) {
  first_pass<<<37, 64>>>(values, n, partial_sums);
  second_pass<<<1, 1>>>(partial_sums, 37, result);
}
