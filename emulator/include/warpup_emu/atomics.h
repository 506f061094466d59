// CUDA's atomic functions, for the types that CUDA has them for.
#pragma once

#include "abi.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define WARPUP_ATOMIC(name, T, kind, result, ...)                                         \
  inline T name(T* address, __VA_ARGS__) {                                                \
    T old;                                                                                \
    ::warpup_emu::begin_atomic(address, &old, sizeof(T), ::warpup_emu::AtomicKind::kind); \
    const T next = static_cast<T>(result);                                                \
    ::warpup_emu::end_atomic(address, &next, sizeof(T));                                  \
    return old;                                                                           \
  }
#define WARPUP_SCOPES(name, ...)           \
  WARPUP_ATOMIC(name, __VA_ARGS__)         \
  WARPUP_ATOMIC(name##_block, __VA_ARGS__) \
  WARPUP_ATOMIC(name##_system, __VA_ARGS__)
#define WARPUP_MIN_MAX(T)                                                    \
  WARPUP_SCOPES(atomicMin, T, updates, (value < old ? value : old), T value) \
  WARPUP_SCOPES(atomicMax, T, updates, (value > old ? value : old), T value)
#define WARPUP_BITWISE(T)                                      \
  WARPUP_SCOPES(atomicAnd, T, updates, (old & value), T value) \
  WARPUP_SCOPES(atomicOr, T, updates, (old | value), T value)  \
  WARPUP_SCOPES(atomicXor, T, counts, (old ^ value), T value)
#define WARPUP_CAS(T) \
  WARPUP_SCOPES(atomicCAS, T, updates, (old == expected ? value : old), T expected, T value)
#define WARPUP_ADD_EXCHANGE(T)                                \
  WARPUP_SCOPES(atomicAdd, T, counts, (old + value), T value) \
  WARPUP_SCOPES(atomicExch, T, replaces, value, T value)
#define WARPUP_INTEGER(T) WARPUP_ADD_EXCHANGE(T) WARPUP_MIN_MAX(T) WARPUP_BITWISE(T) WARPUP_CAS(T)
// NOLINTEND(bugprone-macro-parentheses)

WARPUP_INTEGER(int)
WARPUP_INTEGER(unsigned)
WARPUP_INTEGER(unsigned long long)
WARPUP_MIN_MAX(long long)
WARPUP_BITWISE(long long)
WARPUP_CAS(unsigned short)
WARPUP_ADD_EXCHANGE(float)
WARPUP_SCOPES(atomicAdd, double, counts, (old + value), double value)
WARPUP_SCOPES(atomicSub, int, counts, (old - value), int value)
WARPUP_SCOPES(atomicSub, unsigned, counts, (old - value), unsigned value)
WARPUP_SCOPES(atomicInc, unsigned, counts, (old >= limit ? 0 : old + 1), unsigned limit)
WARPUP_SCOPES(atomicDec, unsigned, counts, (old == 0 || old > limit ? limit : old - 1),
              unsigned limit)

#undef WARPUP_ATOMIC
#undef WARPUP_SCOPES
#undef WARPUP_MIN_MAX
#undef WARPUP_BITWISE
#undef WARPUP_CAS
#undef WARPUP_ADD_EXCHANGE
#undef WARPUP_INTEGER
