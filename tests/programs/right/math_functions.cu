// Math functions and their fast forms, against known answers for x = 0.75.
#include <math.h>
#include <stdio.h>

__device__ int wrong;

__device__ void expect(const char* call, double got, double want) {
  printf("%s = %.2f\n", call, got);
  if (!(fabs(got - want) < 1e-4)) wrong++;
}
#define EXPECT(call, want) expect(#call, call, want)

__global__ void evaluate(float x) {
  float sine, cosine, fast_sine, fast_cosine;
  sincosf(x, &sine, &cosine);
  __sincosf(x, &fast_sine, &fast_cosine);
  EXPECT(sqrtf(x), 0.866025);
  EXPECT(rsqrtf(x), 1.1547);
  EXPECT(rsqrt((double)x), 1.1547);
  EXPECT(rcbrtf(x), 1.10064);
  EXPECT(__expf(x), 2.117);
  EXPECT(exp10f(x), 5.62341);
  EXPECT(__exp10f(x), 5.62341);
  EXPECT(__logf(x), -0.287682);
  EXPECT(__log2f(x), -0.415037);
  EXPECT(__log10f(x), -0.124939);
  EXPECT(__powf(x, 3), 0.421875);
  EXPECT(__sinf(x), 0.681639);
  EXPECT(__cosf(x), 0.731689);
  EXPECT(__tanf(x), 0.931596);
  EXPECT(sinpif(x), 0.707107);
  EXPECT(cospif(x), -0.707107);
  EXPECT(tanhf(x), 0.635149);
  EXPECT(atan2f(x, 2), 0.358771);
  EXPECT(erff(x), 0.711156);
  EXPECT(erfinvf(erff(x)), 0.75);
  EXPECT(normcdff(x), 0.773373);
  EXPECT(rhypotf(x, 1), 0.8);
  EXPECT(norm3df(x, 1, 3), 3.25);
  EXPECT(__fdividef(3, x), 4);
  EXPECT(fdividef(6, x), 8);
  EXPECT(__saturatef(2 * x), 1);
  EXPECT(__fmaf_rn(x, 4, 1), 4);
  EXPECT(__fadd_rn(x, 1), 1.75);
  EXPECT(__fsub_rn(x, 1), -0.25);
  EXPECT(__fmul_rz(x, 2), 1.5);
  EXPECT(__fdiv_rn(x, 3), 0.25);
  EXPECT(__frcp_rn(x), 1.33333);
  EXPECT(__fsqrt_rn(x), 0.866025);
  EXPECT(__frsqrt_rn(x), 1.1547);
  EXPECT(__dadd_rn(x, 2), 2.75);
  EXPECT(__dmul_rn(x, 2), 1.5);
  EXPECT(__fma_rn(x, 2, 2), 3.5);
  EXPECT(fminf(x, NAN), 0.75);
  EXPECT(max(x, 2.0), 2);
  EXPECT(min(x, 0.5f), 0.5);
  EXPECT(abs(-x), 0.75);
  EXPECT(sine + cosine, 1.41333);
  EXPECT(fast_sine - fast_cosine, -0.0500501);
}

int main(void) {
  int failures = -1;
  evaluate<<<1, 1>>>(0.75f);
  cudaMemcpyFromSymbol(&failures, wrong, sizeof failures);
  return failures != 0;
}
