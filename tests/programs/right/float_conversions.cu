// Casts between floats and integers, in each rounding mode and at the edges of the range.
#include <climits>
#include <cmath>
#include <cstdio>

#define EXPECT(call, want)             \
  do {                                 \
    long long got = (long long)(call); \
    printf("%s = %lld\n", #call, got); \
    *wrong += got != (want);           \
  } while (0)

__global__ void convert(int* wrong, float half, float huge) {
  *wrong = 0;
  EXPECT(__float_as_int(half), 0x3f000000);
  EXPECT(__float_as_uint(-half), 0xbf000000ll);
  EXPECT(__int_as_float(0x42280000), 42);
  EXPECT(__uint_as_float(0xc0000000u), -2);
  EXPECT(__double_as_longlong(1.0), 0x3ff0000000000000ll);
  EXPECT(__longlong_as_double(0x4008000000000000ll), 3);
  EXPECT(__double2hiint(1.0), 0x3ff00000);
  EXPECT(__double2loint(1.0), 0);
  EXPECT(__hiloint2double(0x40100000, 0), 4);
  EXPECT(__float2int_rn(2 + half), 2);
  EXPECT(__float2int_rn(3 + half), 4);
  EXPECT(__float2int_rz(-2 - half), -2);
  EXPECT(__float2int_rd(-2 - half), -3);
  EXPECT(__float2int_ru(2 + half), 3);
  EXPECT(__float2int_rn(huge), INT_MAX);
  EXPECT(__float2uint_rz(-huge), 0);
  EXPECT(__float2ll_rn(-7 - half), -8);
  EXPECT(__double2int_rn(6.5), 6);
  EXPECT(__double2ll_rd(-0.25), -1);
  EXPECT(__int2float_rn(16777217), 16777216);
  EXPECT(__int2float_ru(16777217), 16777218);
  EXPECT(__uint2float_rn(7u), 7);
  EXPECT(__double2float_rn(16777219.0), 16777220);
  EXPECT(lrintf(4 + half), 4);
  EXPECT(lroundf(4 + half), 5);
  EXPECT(isnan(sqrtf(-half)), 1);
  EXPECT(isinf(huge * huge), 1);
  EXPECT(isfinite(huge), 1);
  EXPECT(signbit(-half) != 0, 1);
}

int main() {
  int *d_wrong, wrong = -1;
  cudaMalloc(&d_wrong, sizeof(int));
  convert<<<1, 1>>>(d_wrong, 0.5f, 1e30f);
  cudaMemcpy(&wrong, d_wrong, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_wrong);
  return wrong != 0;
}
