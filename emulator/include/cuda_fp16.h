// Half precision: __half and __half2.
#pragma once

// Programs and other libraries' headers test for these.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define WARPUP_FORMAT ::warpup_emu::Format16::half
#define WARPUP_ONE __half
#define WARPUP_TWO __half2
#define WARPUP_RAW_ONE __half_raw
#define WARPUP_RAW_TWO __half2_raw
#define WARPUP_OTHER __nv_bfloat16
#define WARPUP_NAME(before, after) before##half##after
#define WARPUP_BOTH_FROM_ONE __half2half2
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define WARPUP_HAS_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define WARPUP_HAS_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define WARPUP_HAS_PAIR_OPERATORS
#endif
#include "warpup_emu/half/all.inc"

#ifndef CUDA_NO_HALF
using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
