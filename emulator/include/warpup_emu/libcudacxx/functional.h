// The function objects of cuda::std, and the few that are CUDA's own.
#pragma once

#include "basics.h"

namespace cuda {
namespace std {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and operators.
#define WARPUP_BINARY(name, Result, op)                                          \
  template <class T = void>                                                      \
  struct name {                                                                  \
    constexpr Result operator()(const T& a, const T& b) const { return a op b; } \
  };                                                                             \
  template <>                                                                    \
  struct name<void> {                                                            \
    template <class A, class B>                                                  \
    constexpr auto operator()(const A& a, const B& b) const {                    \
      return a op b;                                                             \
    }                                                                            \
  };
#define WARPUP_UNARY(name, Result, op)                             \
  template <class T = void>                                        \
  struct name {                                                    \
    constexpr Result operator()(const T& a) const { return op a; } \
  };                                                               \
  template <>                                                      \
  struct name<void> {                                              \
    template <class A>                                             \
    constexpr auto operator()(const A& a) const {                  \
      return op a;                                                 \
    }                                                              \
  };
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_BINARY(plus, T, +)
WARPUP_BINARY(minus, T, -)
WARPUP_BINARY(multiplies, T, *)
WARPUP_BINARY(divides, T, /)
WARPUP_BINARY(modulus, T, %)
WARPUP_BINARY(bit_and, T, &)
WARPUP_BINARY(bit_or, T, |)
WARPUP_BINARY(bit_xor, T, ^)
WARPUP_BINARY(equal_to, bool, ==)
WARPUP_BINARY(not_equal_to, bool, !=)
WARPUP_BINARY(less, bool, <)
WARPUP_BINARY(less_equal, bool, <=)
WARPUP_BINARY(greater, bool, >)
WARPUP_BINARY(greater_equal, bool, >=)
WARPUP_BINARY(logical_and, bool, &&)
WARPUP_BINARY(logical_or, bool, ||)
WARPUP_UNARY(negate, T, -)
WARPUP_UNARY(bit_not, T, ~)
WARPUP_UNARY(logical_not, bool, !)
#undef WARPUP_BINARY
#undef WARPUP_UNARY

struct identity {
  template <class T>
  constexpr T&& operator()(T&& value) const {
    return static_cast<T&&>(value);
  }
};

template <class Function>
struct Negated {
  template <class... A>
  constexpr bool operator()(A&&... arguments) const {
    return !const_cast<Function&>(function)(static_cast<A&&>(arguments)...);
  }
  Function function;
};

template <class Function>
constexpr Negated<Function> not_fn(Function function) {
  return {function};
}

}  // namespace std

#define WARPUP_CHOICE(name, result)                                               \
  template <class T = void>                                                       \
  struct name {                                                                   \
    constexpr T operator()(const T& a, const T& b) const { return result; }       \
  };                                                                              \
  template <>                                                                     \
  struct name<void> {                                                             \
    template <class A, class B>                                                   \
    constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const { \
      return result;                                                              \
    }                                                                             \
  };
WARPUP_CHOICE(maximum, a < b ? b : a)
WARPUP_CHOICE(minimum, b < a ? b : a)
#undef WARPUP_CHOICE

template <class Result, class Function>
struct WithReturnType {
  template <class... A>
  constexpr Result operator()(A&&... arguments) const {
    return const_cast<Function&>(function)(static_cast<A&&>(arguments)...);
  }
  Function function;
};

template <class Result, class Function>
constexpr WithReturnType<Result, Function> proclaim_return_type(Function function) {
  return {function};
}

template <class Function>
constexpr Function proclaim_copyable_arguments(Function function) {
  return function;
}

}  // namespace cuda
