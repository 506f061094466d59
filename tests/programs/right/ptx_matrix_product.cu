// A matrix product in the style of fast kernels: cp.async into swizzled shared memory, ldmatrix,
// and mma.sync. Then the other shapes of mma.sync, on made-up registers.
// needs: sm_80
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int kRows = 27, kColumns = 64, kDepth = 192;  // the last rows of the tile are padding
constexpr int kTile = 64;                               // a row of a tile is 8 pieces of 16 bytes

__device__ uint32_t shared_address(const void* pointer) {
  uint32_t address;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
      : "=r"(address)
      : "l"(pointer));
  return address;
}

__device__ uint32_t swizzled(uint32_t tile, int row, int piece) {
  return (tile + row * kTile * 2 + piece * 16) ^ (row % 8 * 16);
}

template <int kLeft>
__device__ void wait_for_copies() {
  asm volatile("cp.async.wait_group %0;\n" ::"n"(kLeft) : "memory");
}

__global__ void multiply(const half* a, const half* b, float* c) {
  __shared__ __align__(128) half a_tiles[2][32 * kTile], b_tiles[2][kTile * kTile];
  const int lane = threadIdx.x % 32, top = threadIdx.x / 32 * 16;
  float sums[kColumns / 8][4] = {};
  for (int next = 0; next <= kDepth / kTile; ++next) {
    for (int i = threadIdx.x; next < kDepth / kTile && i < kTile * 8; i += blockDim.x) {
      const int row = i / 8, piece = i % 8;
      asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(
                       swizzled(__cvta_generic_to_shared(b_tiles[next % 2]), row, piece)),
                   "l"(b + (next * kTile + row) * kColumns + piece * 8));
      if (row >= 32) continue;
      asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;"
                   :
                   : "r"(swizzled(shared_address(a_tiles[next % 2]), row, piece)),
                     "l"(a + row * kDepth + next * kTile + piece * 8), "n"(16),
                     "r"(row < kRows ? 16 : 0));
    }
    asm volatile("cp.async.commit_group;" ::);
    wait_for_copies<1>();
    asm volatile("bar.sync 0;" ::: "memory");
    for (int k = 0; next > 0 && k < kTile; k += 16) {
      uint32_t of_a[4], of_b[2];
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                   : "=r"(of_a[0]), "=r"(of_a[1]), "=r"(of_a[2]), "=r"(of_a[3])
                   : "r"(swizzled(shared_address(a_tiles[(next - 1) % 2]), top + lane % 16,
                                  k / 8 + lane / 16)));
      for (int n = 0; n < kColumns / 8; ++n) {
        asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%2];"
                     : "=r"(of_b[0]), "=r"(of_b[1])
                     : "r"(swizzled(shared_address(b_tiles[(next - 1) % 2]), k + lane % 16, n)));
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(sums[n][0]), "+f"(sums[n][1]), "+f"(sums[n][2]), "+f"(sums[n][3])
            : "r"(of_a[0]), "r"(of_a[1]), "r"(of_a[2]), "r"(of_a[3]), "r"(of_b[0]), "r"(of_b[1]));
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < kColumns / 8 * 4; ++i) {
    const int row = top + lane / 4 + i % 4 / 2 * 8;
    if (row < kRows) c[row * kColumns + i / 4 * 8 + lane % 4 * 2 + i % 2] = sums[i / 4][i % 4];
  }
}

template <class T>
__device__ void show(const char* name, const T (&results)[4]) {
  unsigned sum = 0;
  for (const T result : results) sum = sum * 31 + static_cast<long long>(result * 16);
  sum = __reduce_add_sync(~0U, sum * (2 * threadIdx.x + 1));
  if (threadIdx.x == 0) printf("%s: %08x\n", name, sum);
}

// As halves, bfloat16s and floats alike, the registers hold numbers with few digits.
__global__ void other_shapes() {
  uint32_t r[6], two[4] = {};
  for (int i = 0; i < 6; ++i)
    r[i] = 0x40004000 + (threadIdx.x * (i + 3) / 5 % 2 << 24) + (threadIdx.x / (i + 1) % 2 << 8);
  float f[4];
  int whole[4];
  double d[4] = {1, 2};
#define SOURCES "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]), "r"(r[4]), "r"(r[5])
#define PRODUCT(form, registers, out, in, results, start)                                \
  asm("mma.sync.aligned." form " {%0, %1, %2, %3}, " registers ", {%10, %10, %10, %10};" \
      : out(results[0]), out(results[1]), out(results[2]), out(results[3])               \
      : SOURCES, in(start));                                                             \
  show(form, results)
  PRODUCT("m16n8k8.row.col.f32.f16.f16.f32", "{%4, %5}, {%8}", "=f", "f", f, 1.0F);
  PRODUCT("m16n8k16.row.col.f32.bf16.bf16.f32", "{%4, %5, %6, %7}, {%8, %9}", "=f", "f", f, 2.0F);
  PRODUCT("m16n8k8.row.col.f32.tf32.tf32.f32", "{%4, %5, %6, %7}, {%8, %9}", "=f", "f", f, 3.0F);
  PRODUCT("m16n8k32.row.col.s32.s8.u8.s32", "{%4, %5, %6, %7}, {%8, %9}", "=r", "r", whole, 4);
  asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1};"
      : "+r"(two[0]), "+r"(two[1])
      : SOURCES);
  show("halves", two);
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+d"(d[0]), "+d"(d[1])
      : "d"(1.0 * threadIdx.x), "d"(threadIdx.x % 5 - 0.5));
  show("doubles", d);
}

int main() {
  std::vector<half> a(kRows * kDepth), b(kDepth * kColumns);
  std::vector<float> c(kRows * kColumns);
  for (size_t i = 0; i < a.size(); ++i) a[i] = half(i * 7 % 13);
  for (size_t i = 0; i < b.size(); ++i) b[i] = half(i * 5 % 11);
  half *d_a, *d_b;
  float* d_c;
  cudaMalloc(&d_a, a.size() * sizeof(half));
  cudaMalloc(&d_b, b.size() * sizeof(half));
  cudaMalloc(&d_c, c.size() * sizeof(float));
  cudaMemcpy(d_a, a.data(), a.size() * sizeof(half), cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b.data(), b.size() * sizeof(half), cudaMemcpyHostToDevice);
  multiply<<<1, 64>>>(d_a, d_b, d_c);
  other_shapes<<<1, 32>>>();
  cudaMemcpy(c.data(), d_c, c.size() * sizeof(float), cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < kRows * kColumns; ++i) {
    int expected = 0;
    for (int k = 0; k < kDepth; ++k)
      expected += (i / kColumns * kDepth + k) * 7 % 13 * ((k * kColumns + i % kColumns) * 5 % 11);
    wrong += c[i] != expected;
  }
  printf("%d wrong\n", wrong);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
  return wrong == 0 ? 0 : 1;
}
