// Complex numbers for the host and for kernels: x is the real part, and y the imaginary one.
#pragma once

#include "cuda_runtime.h"

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

// The functions for floats end in f. The quotient scales its operands first,
// so that no square overflows.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define WARPUP_COMPLEX(Complex, T, f)                                                  \
  inline Complex make_##Complex(T real, T imaginary) { return {real, imaginary}; }     \
  inline T cuCreal##f(Complex z) { return z.x; }                                       \
  inline T cuCimag##f(Complex z) { return z.y; }                                       \
  inline Complex cuConj##f(Complex z) { return {z.x, -z.y}; }                          \
  inline Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }    \
  inline Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }    \
  inline Complex cuCmul##f(Complex a, Complex b) {                                     \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                             \
  }                                                                                    \
  inline Complex cuCfma##f(Complex a, Complex b, Complex c) {                          \
    return cuCadd##f(cuCmul##f(a, b), c);                                              \
  }                                                                                    \
  inline Complex cuCdiv##f(Complex a, Complex b) {                                     \
    const T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                 \
    const Complex divisor = {b.x * scale, b.y * scale};                                \
    const Complex product = cuCmul##f({a.x * scale, a.y * scale}, cuConj##f(divisor)); \
    const T square = divisor.x * divisor.x + divisor.y * divisor.y;                    \
    return {product.x / square, product.y / square};                                   \
  }                                                                                    \
  inline T cuCabs##f(Complex z) { return hypot##f(z.x, z.y); }
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_COMPLEX(cuFloatComplex, float, f)
WARPUP_COMPLEX(cuDoubleComplex, double, )
#undef WARPUP_COMPLEX

inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return {z.x, z.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return {static_cast<float>(z.x), static_cast<float>(z.y)};
}
