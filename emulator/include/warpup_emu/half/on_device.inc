// The functions of a 16-bit number that only the GPU has. See all.inc.

#define WARPUP_FUSED(suffix, finish)                                                         \
  WARPUP_FUNCTION WARPUP_ONE __hfma##suffix(WARPUP_ONE a, WARPUP_ONE b, WARPUP_ONE c) {      \
    return finish(                                                                           \
        WARPUP_FROM_BITS(::warpup_emu::multiply_add16(WARPUP_FORMAT, a.__x, b.__x, c.__x))); \
  }                                                                                          \
  WARPUP_FUNCTION WARPUP_TWO __hfma2##suffix(WARPUP_TWO a, WARPUP_TWO b, WARPUP_TWO c) {     \
    return WARPUP_PAIR(__hfma##suffix(WARPUP_X(a), WARPUP_X(b), WARPUP_X(c)),                \
                       __hfma##suffix(WARPUP_Y(a), WARPUP_Y(b), WARPUP_Y(c)));               \
  }
#define WARPUP_NOT_NEGATIVE(sum) __hmax_nan(sum, WARPUP_FROM_BITS(0))
WARPUP_FUSED(, )
WARPUP_FUSED(_sat, ::warpup_emu::saturated)
WARPUP_FUSED(_relu, WARPUP_NOT_NEGATIVE)
#undef WARPUP_NOT_NEGATIVE
#undef WARPUP_FUSED

// Each pair is a complex number.
WARPUP_FUNCTION WARPUP_TWO __hcmadd(WARPUP_TWO a, WARPUP_TWO b, WARPUP_TWO c) {
  return WARPUP_PAIR(
      __hfma(__hneg(WARPUP_Y(a)), WARPUP_Y(b), __hfma(WARPUP_X(a), WARPUP_X(b), WARPUP_X(c))),
      __hfma(WARPUP_Y(a), WARPUP_X(b), __hfma(WARPUP_X(a), WARPUP_Y(b), WARPUP_Y(c))));
}

#define WARPUP_MATH(name, result)                                   \
  WARPUP_FUNCTION WARPUP_ONE h##name(WARPUP_ONE a) {                \
    const double x = WARPUP_WIDE(a);                                \
    return WARPUP_NEAREST(result);                                  \
  }                                                                 \
  WARPUP_FUNCTION WARPUP_TWO h2##name(WARPUP_TWO a) {               \
    return WARPUP_PAIR(h##name(WARPUP_X(a)), h##name(WARPUP_Y(a))); \
  }
WARPUP_MATH(ceil, ::ceil(x))
WARPUP_MATH(floor, ::floor(x))
WARPUP_MATH(trunc, ::trunc(x))
WARPUP_MATH(rint, ::rint(x))
WARPUP_MATH(rcp, 1 / x)
WARPUP_MATH(sqrt, ::sqrt(x))
WARPUP_MATH(rsqrt, 1 / ::sqrt(x))
WARPUP_MATH(exp, ::exp(x))
WARPUP_MATH(exp2, ::exp2(x))
WARPUP_MATH(exp10, ::pow(10.0, x))
WARPUP_MATH(log, ::log(x))
WARPUP_MATH(log2, ::log2(x))
WARPUP_MATH(log10, ::log10(x))
WARPUP_MATH(sin, ::sin(x))
WARPUP_MATH(cos, ::cos(x))
WARPUP_MATH(tanh, ::tanh(x))
WARPUP_MATH(tanh_approx, ::tanh(x))
#undef WARPUP_MATH

// These keep their hooks, so that a report can name the line that called them. A number travels in
// the upper bits of a float, where the garbage that stands for an absent lane is large for it too.
#define WARPUP_SHUFFLE(name, Lane)                                                                \
  inline WARPUP_TWO name(unsigned mask, WARPUP_TWO a, Lane lane, int width = 32) {                \
    return __builtin_bit_cast(WARPUP_TWO, name(mask, __builtin_bit_cast(float, a), lane, width)); \
  }                                                                                               \
  inline WARPUP_ONE name(unsigned mask, WARPUP_ONE a, Lane lane, int width = 32) {                \
    return name(mask, WARPUP_BOTH_FROM_ONE(a), lane, width).y;                                    \
  }
WARPUP_SHUFFLE(__shfl_sync, int)
WARPUP_SHUFFLE(__shfl_up_sync, unsigned)
WARPUP_SHUFFLE(__shfl_down_sync, unsigned)
WARPUP_SHUFFLE(__shfl_xor_sync, int)
#undef WARPUP_SHUFFLE

#define WARPUP_ATOMIC_ADD(T, add)                                                           \
  inline T atomicAdd(T* address, T value) {                                                 \
    T old;                                                                                  \
    ::warpup_emu::begin_atomic(address, &old, sizeof(T), ::warpup_emu::AtomicKind::counts); \
    const T next = add(old, value);                                                         \
    ::warpup_emu::end_atomic(address, &next, sizeof(T));                                    \
    return old;                                                                             \
  }
WARPUP_ATOMIC_ADD(WARPUP_ONE, __hadd)
WARPUP_ATOMIC_ADD(WARPUP_TWO, __hadd2)
#undef WARPUP_ATOMIC_ADD
