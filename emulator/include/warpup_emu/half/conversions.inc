// Conversions of a 16-bit number, and the functions that take pairs apart. See all.inc.

WARPUP_FUNCTION WARPUP_ONE WARPUP_FROM_BITS(unsigned short bits) {
  return __builtin_bit_cast(WARPUP_ONE, bits);
}
WARPUP_FUNCTION WARPUP_ONE WARPUP_NAME(__short_as_, )(short bits) { return WARPUP_FROM_BITS(bits); }
WARPUP_FUNCTION unsigned short WARPUP_NAME(__, _as_ushort)(WARPUP_ONE a) { return a.__x; }
WARPUP_FUNCTION short WARPUP_NAME(__, _as_short)(WARPUP_ONE a) { return static_cast<short>(a.__x); }

WARPUP_FUNCTION float WARPUP_NAME(__, 2float)(WARPUP_ONE a) { return WARPUP_WIDE(a); }
WARPUP_FUNCTION WARPUP_ONE WARPUP_NAME(__float2, )(float a) { return WARPUP_NEAREST(a); }
WARPUP_FUNCTION WARPUP_ONE WARPUP_NAME(__double2, )(double a) { return WARPUP_NEAREST(a); }

#define WARPUP_FROM(name, T, mode, round)                                                      \
  WARPUP_FUNCTION WARPUP_ONE WARPUP_NAME(__##name##2, _##mode)(T a) {                          \
    return WARPUP_FROM_BITS(::warpup_emu::round(WARPUP_FORMAT, a, ::warpup_emu::Round::mode)); \
  }
#define WARPUP_TO(name, T, mode, to_whole)                            \
  WARPUP_FUNCTION T WARPUP_NAME(__, 2##name##_##mode)(WARPUP_ONE a) { \
    return ::warpup_emu::whole_number<T>(to_whole(WARPUP_WIDE(a)));   \
  }
#define WARPUP_WHOLE(name, T, mode, to_whole) \
  WARPUP_FROM(name, T, mode, round_whole16) WARPUP_TO(name, T, mode, to_whole)
#define WARPUP_MODE(mode, to_whole)                    \
  WARPUP_FROM(float, float, mode, round16)             \
  WARPUP_WHOLE(short, short, mode, to_whole)           \
  WARPUP_WHOLE(ushort, unsigned short, mode, to_whole) \
  WARPUP_WHOLE(int, int, mode, to_whole)               \
  WARPUP_WHOLE(uint, unsigned, mode, to_whole)         \
  WARPUP_WHOLE(ll, long long, mode, to_whole)          \
  WARPUP_WHOLE(ull, unsigned long long, mode, to_whole)
WARPUP_MODE(rn, rintf)
WARPUP_MODE(rz, truncf)
WARPUP_MODE(rd, floorf)
WARPUP_MODE(ru, ceilf)
WARPUP_TO(char, signed char, rz, truncf)
WARPUP_TO(uchar, unsigned char, rz, truncf)
#undef WARPUP_FROM
#undef WARPUP_TO
#undef WARPUP_WHOLE
#undef WARPUP_MODE

WARPUP_FUNCTION WARPUP_TWO WARPUP_PAIR(WARPUP_ONE low, WARPUP_ONE high) {
  WARPUP_TWO pair;
  pair.x = low;
  pair.y = high;
  return WARPUP_OWN(pair);
}

#define WARPUP_MAKES_PAIR(name, low, high, ...) \
  WARPUP_FUNCTION WARPUP_TWO name(__VA_ARGS__) { return WARPUP_PAIR(low, high); }
WARPUP_MAKES_PAIR(WARPUP_BOTH_FROM_ONE, WARPUP_OWN(a), WARPUP_OWN(a), WARPUP_ONE a)
WARPUP_MAKES_PAIR(WARPUP_NAME(__halves2, 2), WARPUP_OWN(a), WARPUP_OWN(b), WARPUP_ONE a,
                  WARPUP_ONE b)
WARPUP_MAKES_PAIR(WARPUP_NAME(__low2, 2), WARPUP_X(a), WARPUP_X(a), WARPUP_TWO a)
WARPUP_MAKES_PAIR(WARPUP_NAME(__high2, 2), WARPUP_Y(a), WARPUP_Y(a), WARPUP_TWO a)
WARPUP_MAKES_PAIR(WARPUP_NAME(__lows2, 2), WARPUP_X(a), WARPUP_X(b), WARPUP_TWO a, WARPUP_TWO b)
WARPUP_MAKES_PAIR(WARPUP_NAME(__highs2, 2), WARPUP_Y(a), WARPUP_Y(b), WARPUP_TWO a, WARPUP_TWO b)
WARPUP_MAKES_PAIR(__lowhigh2highlow, WARPUP_Y(a), WARPUP_X(a), WARPUP_TWO a)
WARPUP_MAKES_PAIR(WARPUP_NAME(__float2, 2_rn), WARPUP_NEAREST(a), WARPUP_NEAREST(a), float a)
WARPUP_MAKES_PAIR(WARPUP_NAME(__floats2, 2_rn), WARPUP_NEAREST(a), WARPUP_NEAREST(b), float a,
                  float b)
WARPUP_MAKES_PAIR(WARPUP_NAME(__float22, 2_rn), WARPUP_NEAREST(a.x), WARPUP_NEAREST(a.y), float2 a)
#undef WARPUP_MAKES_PAIR

WARPUP_FUNCTION WARPUP_ONE WARPUP_NAME(__low2, )(WARPUP_TWO a) { return WARPUP_X(a); }
WARPUP_FUNCTION WARPUP_ONE WARPUP_NAME(__high2, )(WARPUP_TWO a) { return WARPUP_Y(a); }
WARPUP_FUNCTION float __low2float(WARPUP_TWO a) { return WARPUP_WIDE(a.x); }
WARPUP_FUNCTION float __high2float(WARPUP_TWO a) { return WARPUP_WIDE(a.y); }
WARPUP_FUNCTION float2 WARPUP_NAME(__, 22float2)(WARPUP_TWO a) {
  return {WARPUP_WIDE(a.x), WARPUP_WIDE(a.y)};
}
