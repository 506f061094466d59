// cuComplex.h on both sides, inside a profiler's range. Every result here is exact.
#include <cuComplex.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <cstdio>

__host__ __device__ void show(cuDoubleComplex z) { printf("%g%+gi\n", cuCreal(z), cuCimag(z)); }

__host__ __device__ void work(cuComplex a, cuDoubleComplex b) {
  const cuFloatComplex c = make_cuFloatComplex(2, 2);
  const cuComplex floats[] = {cuCaddf(a, c), cuCsubf(a, c), cuCmulf(a, c),
                              cuCdivf(a, c), cuConjf(a),    cuCfmaf(a, c, a)};
  for (const cuComplex z : floats) show(cuComplexFloatToDouble(z));
  // The squares of these parts would overflow.
  const cuDoubleComplex huge = make_cuDoubleComplex(0x1p600, 0x1p600);
  show(cuCdiv(cuCmul(b, huge), huge));
  show(cuCfma(b, cuConj(b), cuCsub(b, cuCadd(b, b))));
  printf("%g %g %g\n", cuCabsf(a), cuCabs(b), cuCimagf(cuComplexDoubleToFloat(b)));
}

__global__ void on_gpu(cuComplex a, cuDoubleComplex b) { work(a, b); }

int main() {
  nvtxEventAttributes_t range = {};
  range.version = NVTX_VERSION;
  range.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  range.colorType = NVTX_COLOR_ARGB;
  range.color = 0xff00ff00;
  range.messageType = NVTX_MESSAGE_TYPE_ASCII;
  range.message.ascii = "complex";
  nvtxRangePushEx(&range);
  nvtxNameCudaDeviceA(0, "the card");
  work(make_cuComplex(3, -4), make_cuDoubleComplex(6, 8));
  on_gpu<<<1, 1>>>(make_cuComplex(3, -4), make_cuDoubleComplex(6, 8));
  nvtxRangePop();
  return cudaDeviceSynchronize();
}
