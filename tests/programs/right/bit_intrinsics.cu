// The integer and bit intrinsics against known answers, printed by one device thread.
#include <cstdio>

__device__ int wrong = 0;

__device__ void expect(const char* call, long long got, long long want) {
  printf("%s = %lld\n", call, got);
  wrong += got != want;
}
#define EXPECT(call, want) expect(#call, (long long)(call), want)

__global__ void bits(int zero) {
  EXPECT(__popc(0xf0f0u), 8);
  EXPECT(__popcll(0xff000000ffull), 16);
  EXPECT(__clz(1), 31);
  EXPECT(__clz(zero), 32);
  EXPECT(__clzll(1ll << 40), 23);
  EXPECT(__clzll(zero), 64);
  EXPECT(__ffs(0x50), 5);
  EXPECT(__ffs(zero), 0);
  EXPECT(__ffsll(1ll << 40), 41);
  EXPECT(__brev(6u), 0x60000000);
  EXPECT(__brevll(2ull), 1ll << 62);
  EXPECT(__byte_perm(0x33221100, 0x77665544, 0x1357), 0x11335577);
  EXPECT(__funnelshift_l(0x80000000u, 1u, 33), 3);
  EXPECT(__funnelshift_r(16u, 1u, 4), 0x10000001);
  EXPECT(__funnelshift_lc(5u, 9u, 40), 5);
  EXPECT(__funnelshift_rc(5u, 9u, 40), 9);
  EXPECT(__fns(0xb4u, 0, 3), 5);
  EXPECT(__mul24(-3, 1000), -3000);
  EXPECT(__umul24(0x1000002u, 5u), 10);
  EXPECT(__mulhi(-(1 << 30), 16), -4);
  EXPECT(__umulhi(1u << 31, 6u), 3);
  EXPECT(__mul64hi(-(1ll << 62), 16), -4);
  EXPECT(__umul64hi(1ull << 63, 10), 5);
  EXPECT(__sad(-3, 4, 10u), 17);
  EXPECT(__usad(3u, 9u, 1u), 7);
  EXPECT(__hadd(0x7fffffff, 0x7ffffffd), 0x7ffffffe);
  EXPECT(__rhadd(3, 4), 4);
  EXPECT(__uhadd(3u, 4u), 3);
  EXPECT(__urhadd(3u, 4u), 4);
  EXPECT(__dp4a(0x01020304, 0x010101ff, 100), 102);
  EXPECT(min(-1, 2), -1);
  EXPECT(min(-1, 2u), 2);
  EXPECT(max(1ll << 40, 7ll), 1ll << 40);
  EXPECT(umin(3u, 4u), 3);
  EXPECT(abs(zero - 5), 5);
  EXPECT(llabs(-(1ll << 40)), 1ll << 40);
}

int main() {
  bits<<<1, 1>>>(0);
  cudaDeviceSynchronize();
  int failures = -1;
  cudaMemcpyFromSymbol(&failures, wrong, sizeof failures);
  printf("%d wrong\n", failures);
  return failures != 0;
}
