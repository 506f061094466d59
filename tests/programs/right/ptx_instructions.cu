// The short pieces of inline PTX that programs use. Each line of output sums up the results of one
// statement, for many inputs.
// needs: sm_80
#include <cstdint>
#include <cstdio>

constexpr int kThreads = 256, kMostLines = 80;

__device__ unsigned scramble(unsigned x) {
  x = (x ^ x >> 15) * 0x2C1B3C6DU;
  x = (x ^ x >> 12) * 0x297A2D39U;
  return x ^ x >> 15;
}

// As floats, the special values are zeros, a subnormal, 1, 2.5, infinities and a NaN.
__device__ unsigned input(unsigned operand) {
  const unsigned i = threadIdx.x;
  const unsigned special[8] = {0,          0x80000000, 1,          0x3F800000,
                               0x40200000, 0x7F800000, 0xFF800000, ~0U};
  if (i < 64) return special[(i >> operand % 2 * 3) % 8];
  const unsigned bits = scramble(4 * i + operand);
  return i < 128 ? bits % 40 : i < 192 ? bits : (bits & 0x83FFFFFF) | 0x40000000;
}

// %0 is the result, and the statement may use %1 to %3, or %4 to %6 for the same bits as floats.
#define TRY(text)                                                                              \
  asm volatile("{ .reg .pred p, q; .reg .b64 wide; .reg .f32 x; .reg .b16 h<2>;\n\t" text " }" \
               : "=r"(result)                                                                  \
               : "r"(a), "r"(b), "r"(c), "f"(__uint_as_float(a)), "f"(__uint_as_float(b)),     \
                 "f"(__uint_as_float(c)));                                                     \
  atomicAdd(sums++, scramble(result + scramble(threadIdx.x)))
#define TRY_FLOAT(text) TRY(text " mov.b32 %0, x;")

__global__ void calculate(unsigned* sums) {
  const unsigned a = input(0), b = input(1), c = input(2);
  unsigned result;
  TRY("add.s32 %0, %1, -5; sub.u32 %0, %0, %2; xor.b32 %0, %0, 0xF0F0;");
  TRY("mad.hi.s32 %0, %1, %2, %3;");
  TRY("mul.wide.u32 wide, %1, %2; shr.u64 wide, wide, 20; cvt.u32.u64 %0, wide;");
  TRY("mul.wide.s32 wide, %1, %2; mul.hi.s64 wide, wide, wide; mov.b64 {_, %0}, wide;");
  TRY("or.b32 %0, %2, 2; div.s32 %0, %1, %0; rem.u32 %0, %0, 1000;");
  TRY("min.s32 %0, %1, %2; max.u32 %0, %0, %3; abs.s32 %0, %0; not.b32 %0, %0;");
  TRY("shr.s32 %0, %1, %2; shl.b32 %0, %0, %3;");
  TRY("shf.l.wrap.b32 %0, %1, %2, %3; shf.r.clamp.b32 %0, %0, %1, %2;");
  TRY("bfe.u32 %0, %1, %2, %3;");
  TRY("bfe.s32 %0, %1, %2, %3;");
  TRY("bfi.b32 %0, %1, 0x12345678, %2, %3;");
  TRY("prmt.b32 %0, %1, %2, %3;");
  TRY("lop3.b32 %0, %1, %2, %3, 0x6A;");
  TRY("brev.b32 %0, %1; clz.b32 %0, %0;");
  TRY("bfind.s32 %0, %1;");
  TRY("dp4a.s32.u32 %0, %1, %2, %3; popc.b32 %0, %0;");
  TRY("cvt.sat.s8.s32 %0, %1;");
  TRY("setp.lt.s32 p|q, %1, %2; setp.hs.and.u32 p, %2, %3, !q; selp.b32 %0, %1, 7, p;");
  TRY("setp.geu.f32 p, %4, %5; mov.u32 %0, 1; @!p mov.u32 %0, 2;");
  TRY("mov.b32 {h0, h1}, %1; mov.b32 %0, {h1, h0};");
  TRY_FLOAT("fma.rn.f32 x, %4, %5, %6;");
  TRY_FLOAT("mul.rn.ftz.f32 x, %4, 0f3FB8AA3B; add.rn.sat.f32 x, x, 0.25;");
  TRY_FLOAT("div.rn.f32 x, %4, %5; sqrt.rn.f32 x, x;");
  TRY_FLOAT("max.f32 x, %4, %5; min.f32 x, x, %6;");
  TRY_FLOAT("cvt.rz.f32.s32 x, %1;");
  TRY_FLOAT("cvt.rmi.f32.f32 x, %4;");
  TRY_FLOAT("cvt.rp.f16.f32 h0, %4; cvt.f32.f16 x, h0;");
  TRY("cvt.rni.s32.f32 %0, %4;");
  TRY("cvt.rzi.u32.f32 %0, %4;");
  TRY("cvt.rn.f16x2.f32 %0, %4, %5;");
  TRY("cvt.rn.relu.bf16x2.f32 %0, %4, %5;");
  TRY("min.f32 x, %4, 1.0e9; cvt.rna.tf32.f32 %0, x;");
  TRY("fma.rn.f16x2 %0, %1, %2, %3;");
  // The approximate instructions differ in their last bits.
  TRY("mov.u32 %0, %%laneid; cvt.rn.f32.u32 x, %0; rcp.approx.ftz.f32 x, x; tanh.approx.f32 x, x;"
      "ex2.approx.ftz.f32 x, x; mul.f32 x, x, 20.0; cvt.rzi.s32.f32 %0, x; min.s32 %0, %0, 39;");
  TRY("mov.u32 %0, %%lanemask_lt;");
  TRY("mov.u32 %0, %%lanemask_ge;");
  TRY("mov.u32 %0, %%tid.x;");
  TRY("shfl.sync.down.b32 %0|p, %1, 3, 0x101F, 0xffffffff; @p add.u32 %0, %0, 1;");
  TRY("shfl.sync.up.b32 %0, %1, 2, 0, -1; shfl.sync.idx.b32 %0, %0, %2, 31, -1;");
  TRY("setp.gt.u32 p, %1, 20; vote.sync.ballot.b32 %0, p, 0xffffffff;");
  TRY("setp.gt.u32 p, %1, 50; vote.sync.uni.pred q, p, -1; selp.u32 %0, 1, 0, q;");
}

// The last block to finish adds up what all blocks have stored.
__global__ void move_data(float4* values, unsigned* finished) {
  __shared__ float staged[64];
  const auto own = static_cast<uint32_t>(__cvta_generic_to_shared(staged + threadIdx.x % 32 * 2));
  float x = threadIdx.x, y = blockIdx.x;
  // The first warp hands its numbers to the second, and does not wait.
  if (threadIdx.x < 32) {
    asm volatile("st.shared.v2.f32 [%0], {%1, %2}; bar.arrive 1, 64;" ::"r"(own), "f"(x), "f"(y));
    return;
  }
  asm volatile("bar.sync 1, 64; ld.shared.f32 %0, [%1 + 4];" : "=f"(y) : "r"(own) : "memory");
  if (threadIdx.x != 32) return;
  asm volatile("" : "+f"(y));
  asm volatile("prefetch.global.L2 [%0];" ::"l"(values));
  asm volatile("st.global.cs.v4.f32 [%0], {%1, %2, %1, %2};" ::"l"(values + blockIdx.x), "f"(x),
               "f"(y));
  unsigned before;
  asm volatile("atom.acq_rel.gpu.global.add.u32 %0, [%1], 1;"
               : "=r"(before)
               : "l"(finished)
               : "memory");
  if (before != gridDim.x - 1) return;
  float total = 0;
  for (unsigned block = 0; block < gridDim.x; ++block) {
    asm volatile("ld.global.cg.v2.f32 {%0, %1}, [%2+8];" : "=f"(x), "=f"(y) : "l"(values + block));
    total += x + y;
  }
  asm volatile("st.release.gpu.u32 [%0], 77; ld.acquire.gpu.u32 %1, [%0];"
               : "+l"(finished), "=r"(before));
  printf("%g %u %u %u\n", total, before, __isShared(staged), __isGlobal(staged));
  // What the emulator lacks does not matter while no thread reaches it.
  if (total < 0) asm volatile("brkpt;");
}

int main() {
  unsigned *d_sums, sums[kMostLines];
  float4* values;
  cudaMalloc(&d_sums, sizeof sums);
  cudaMalloc(&values, 4 * sizeof(float4));
  cudaMemset(d_sums, 0, sizeof sums);
  calculate<<<1, kThreads>>>(d_sums);
  move_data<<<4, 64>>>(values, d_sums + kMostLines - 1);
  asm volatile("nop" ::: "memory");  // the host's own assembly
  cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);
  for (int i = 0; sums[i] != 0; ++i) printf("%d: %08x\n", i, sums[i]);
  cudaFree(d_sums);
  cudaFree(values);
  return sums[kMostLines - 1] == 77 ? 0 : 1;
}
