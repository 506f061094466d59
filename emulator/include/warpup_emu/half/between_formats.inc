// The conversions between half and bfloat16. cuda_bf16.h includes this once both types are there.

WARPUP_BEGIN_BOTH_SIDES
#ifndef __CUDA_NO_HALF_CONVERSIONS__
inline __half::__half(__nv_bfloat16 other) : __half(__bfloat162float(other)) {}
#endif
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
inline __nv_bfloat16::__nv_bfloat16(__half other) : __nv_bfloat16(__half2float(other)) {}
#endif
WARPUP_END_BOTH_SIDES
