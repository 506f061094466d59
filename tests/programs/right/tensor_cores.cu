// nvcuda::wmma, for every shape and type. The numbers are small and whole, so each sum is exact.
// needs: sm_80
#include <mma.h>

#include <cstdio>

using namespace nvcuda::wmma;

constexpr int kStride = 48, kElements = 32 * kStride;

__device__ int value_of_a(int row, int k) { return (row * 7 + k * 3) % 11; }
__device__ int value_of_b(int k, int column) { return (k * 5 + column) % 7; }

template <class Layout>
__device__ int place(int row, int column) {
  return std::is_same<Layout, row_major>::value ? row * kStride + column : column * kStride + row;
}

// A sum that changes if any element of the fragment is in another place.
template <class Fragment>
__device__ unsigned fingerprint(const Fragment& tile) {
  unsigned sum = 0;
  for (int i = 0; i < tile.num_elements; ++i) sum = sum * 31 + static_cast<int>(tile.x[i]);
  return __reduce_add_sync(~0U, sum * (threadIdx.x * 2 + 1));
}

template <int m, int n, int k, class T, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(void* out, int* wrong) {
  fragment<matrix_a, m, n, k, T, LayoutA> a;
  fragment<matrix_b, m, n, k, T, LayoutB> b;
  fragment<accumulator, m, n, k, Sum> sums[2];
  using Stored = typename decltype(a)::storage_element_type;
  __shared__ __align__(32) Stored in_a[kElements], in_b[kElements];
  for (int i = threadIdx.x; i < m * k; i += 32)
    in_a[place<LayoutA>(i / k, i % k)] = value_of_a(i / k, i % k);
  for (int i = threadIdx.x; i < k * n; i += 32)
    in_b[place<LayoutB>(i / n, i % n)] = value_of_b(i / n, i % n);
  __syncthreads();

  fill_fragment(sums[0], 1);
  load_matrix_sync(a, in_a, kStride);
  load_matrix_sync(b, in_b, kStride);
  mma_sync(sums[1], a, b, sums[0]);
  Sum* c = static_cast<Sum*>(out);
  store_matrix_sync(c, sums[1], kStride, mem_col_major);
  __syncthreads();
  load_matrix_sync(sums[0], c, kStride, mem_col_major);
  mma_sync(sums[0], a, b, sums[0]);
  __syncthreads();
  store_matrix_sync(c, sums[0], kStride, mem_row_major);
  __syncthreads();

  for (int i = threadIdx.x; i < m * n; i += 32) {
    int expected = 1;
    for (int j = 0; j < k; ++j) expected += 2 * value_of_a(i / n, j) * value_of_b(j, i % n);
    if (static_cast<int>(c[i / n * kStride + i % n]) != expected) atomicAdd(wrong, 1);
  }
  const unsigned of_a = fingerprint(a), of_b = fingerprint(b), of_sums = fingerprint(sums[0]);
  if (threadIdx.x == 0) printf("%d x %d x %d: %08x %08x %08x\n", m, n, k, of_a, of_b, of_sums);
}

template <class T, class Sum>
void try_three_shapes(void* out, int* wrong) {
  multiply<16, 16, 16, T, Sum, row_major, col_major><<<1, 32>>>(out, wrong);
  multiply<32, 8, 16, T, Sum, col_major, col_major><<<1, 32>>>(out, wrong);
  multiply<8, 32, 16, T, Sum, row_major, row_major><<<1, 32>>>(out, wrong);
}

// A tf32 has 10 bits after the binary point, and tensor cores drop the others.
__global__ void drop_digits() {
  fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> a;
  fragment<matrix_b, 16, 16, 8, precision::tf32, col_major> b;
  fragment<accumulator, 16, 16, 8, float> sum;
  fill_fragment(sum, 0.0F);
  for (float& x : a.x) x = 1.0009F;
  for (float& x : b.x) x = __float_to_tf32(1.0009F);
  mma_sync(sum, a, b, sum);
  if (threadIdx.x == 0) printf("%.9g\n", sum.x[0]);
}

int main() {
  float* out;
  int *d_wrong, wrong = 0;
  cudaMalloc(&out, kElements * sizeof(double));
  cudaMalloc(&d_wrong, sizeof(int));
  cudaMemset(d_wrong, 0, sizeof(int));
  try_three_shapes<half, float>(out, d_wrong);
  try_three_shapes<nv_bfloat16, float>(out, d_wrong);
  try_three_shapes<signed char, int>(out, d_wrong);
  multiply<16, 16, 16, half, half, col_major, row_major><<<1, 32>>>(out, d_wrong);
  multiply<16, 16, 8, precision::tf32, float, row_major, row_major><<<1, 32>>>(out, d_wrong);
  multiply<8, 8, 4, double, double, row_major, col_major><<<1, 32>>>(out, d_wrong);
  drop_digits<<<1, 32>>>();
  cudaMemcpy(&wrong, d_wrong, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d wrong\n", wrong);
  cudaFree(out);
  cudaFree(d_wrong);
  return wrong;
}
