// bfloat16, which has a float's range and 8 bits of precision: __nv_bfloat16 and __nv_bfloat162.
#pragma once

#include "cuda_fp16.h"

// Programs and other libraries' headers test for these.
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define WARPUP_FORMAT ::warpup_emu::Format16::bfloat16
#define WARPUP_ONE __nv_bfloat16
#define WARPUP_TWO __nv_bfloat162
#define WARPUP_RAW_ONE __nv_bfloat16_raw
#define WARPUP_RAW_TWO __nv_bfloat162_raw
#define WARPUP_OTHER __half
#define WARPUP_NAME(before, after) before##bfloat16##after
#define WARPUP_BOTH_FROM_ONE __bfloat162bfloat162
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define WARPUP_HAS_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define WARPUP_HAS_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define WARPUP_HAS_PAIR_OPERATORS
#endif
#include "warpup_emu/half/all.inc"
#include "warpup_emu/half/between_formats.inc"

#ifndef CUDA_NO_BFLOAT16
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
