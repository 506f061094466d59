// What the two 16-bit floating-point types call in the emulator's runtime library.
#pragma once

#include <stdint.h>

#include "../for_editors.h"

WARPUP_BEGIN_BOTH_SIDES

namespace warpup_emu {

enum class Format16 { half, bfloat16 };

// The modes that CUDA's names end in: to the nearest, toward zero, down and up.
enum class Round { rn, rz, rd, ru };

// Every 16-bit number is exactly a float.
float widen16(Format16 format, uint16_t bits);

// These round once. Every NaN becomes 0x7FFF, as on a GPU, which keeps the bits only of a double.
uint16_t round16(Format16 format, double value, Round mode);
uint16_t round_whole16(Format16 format, long double whole, Round mode);
uint16_t add16(Format16 format, uint16_t a, uint16_t b);
uint16_t multiply16(Format16 format, uint16_t a, uint16_t b);
uint16_t multiply_add16(Format16 format, uint16_t a, uint16_t b, uint16_t c);

}  // namespace warpup_emu

WARPUP_END_BOTH_SIDES
